from django.urls import path

from quizbank.practice import browsing, guest, views

app_name = "practice"
urlpatterns = [
    path("practice/next", views.next_question, name="next"),
    path("practice/<int:variant_id>/", views.question, name="question"),
    path("practice/", browsing.topics, name="topics"),
    path("practice/history/", browsing.history, name="history"),
    path("practice/notes/<slug:slug>/", browsing.note, name="note"),
    path("", guest.front, name="front"),
    path("sample/<ticket>/reading", guest.reading, name="sample-reading"),
]
