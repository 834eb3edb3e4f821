from django.urls import path

from quizbank.own_data import views

app_name = "own_data"
urlpatterns = [
    path("data/", views.download_own, name="download"),
    path("delete/", views.delete_account, name="delete-account"),
]
