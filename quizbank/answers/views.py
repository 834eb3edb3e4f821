from django.http import HttpResponse
from django.views.decorators.http import require_GET

from quizbank.accounts.access import SignedInRequest
from quizbank.answers.access import own_variant
from quizbank.answers.display import reading_response
from quizbank.site.costs import Cost, cost


@cost(Cost.HALL)
@require_GET
def reading(request: SignedInRequest, variant_id: int) -> HttpResponse:
    served = own_variant(request.user, variant_id)
    variant = served.as_served() if served.in_quiz else served.reopen()
    return reading_response(variant, request.GET, steps=not served.in_quiz)
