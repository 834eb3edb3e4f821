from django.urls import path

from quizbank.operations import views

app_name = "operations"
urlpatterns = [path("outbox/", views.outbox, name="outbox")]
