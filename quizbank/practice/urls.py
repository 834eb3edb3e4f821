from django.urls import path

from quizbank.practice import bookmarks, browsing, guest, history, views

app_name = "practice"
urlpatterns = [
    path("practice/next", views.next_question, name="next"),
    path("practice/<int:variant_id>/", views.question, name="question"),
    path("practice/", browsing.practice, name="topics"),
    path("practice/history/", history.history, name="history"),
    path("practice/bookmarks/", bookmarks.bookmarks, name="bookmarks"),
    path("practice/bookmarks/<int:template_id>/", bookmarks.bookmark, name="bookmark"),
    path("practice/notes/<slug:slug>/", browsing.note, name="note"),
    path("topics/", browsing.index, name="index"),
    path("topics/<slug:slug>/", browsing.topic, name="topic"),
    path("formulas/", browsing.formulas, name="formulas"),
    path("search/", browsing.search, name="search"),
    path("q/<slug:slug>/", guest.shared, name="shared"),
    path("", guest.front, name="front"),
    path("sample/<ticket>/reading", guest.reading, name="sample-reading"),
]
