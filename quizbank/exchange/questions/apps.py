from django.apps import AppConfig


class QuestionExchangeConfig(AppConfig):
    name = "quizbank.exchange.questions"
    label = "question_exchange"
