from django.http import HttpResponse
from django.shortcuts import get_object_or_404
from django.views.decorators.http import require_GET

from quizbank.accounts.access import SignedInRequest
from quizbank.answers.display import reading_response
from quizbank.answers.models import ServedVariant


@require_GET
def reading(request: SignedInRequest, variant_id: int) -> HttpResponse:
    served = get_object_or_404(ServedVariant, pk=variant_id, student=request.user.pk)
    variant = served.as_served() if served.in_quiz else served.reopen()
    return reading_response(variant, request.GET)
