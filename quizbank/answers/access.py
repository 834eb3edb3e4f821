from django.http import Http404

from quizbank.accounts.models import User
from quizbank.answers.models import ServedVariant
from quizbank.site.sql import rows


def own_variant(student: User, variant_id: int) -> ServedVariant:
    """The variant, if it was served to this person. To anyone else it does not exist."""
    served = rows.fetch(ServedVariant, variant_id)
    if served is None or served.student_id != student.pk:
        raise Http404
    return served
