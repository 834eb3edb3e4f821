from quizbank.accounts.models import User
from quizbank.outbox.models import Destination, Message, State
from quizbank.site.slots import Context, fills


@fills("account", "operations/outbox_link.html", position=20)
def outbox_link(user: User) -> Context:
    if not user.is_administrator:
        return None
    failing = Destination.objects.filter(failures__gt=0).exists()
    return {"trouble": failing or Message.objects.filter(state=State.FAILED).exists()}
