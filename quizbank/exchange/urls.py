from django.urls import path

from quizbank.exchange.views import exports

app_name = "exchange"
urlpatterns = [
    path("courses/<int:course_id>/exports/", exports.exports, name="exports"),
]
