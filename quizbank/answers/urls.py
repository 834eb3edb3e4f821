from django.urls import path

from quizbank.answers import views

app_name = "answers"
urlpatterns = [path("<int:variant_id>/reading", views.reading, name="reading")]
