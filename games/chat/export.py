"""A person's own part in chat, for downloading and for forgetting."""

from typing import Any

from accounts.models import User
from games.chat.blocks import blocked_by
from games.models.chat import Block, ChatLine, Mute, Report


def chat_data(user: User) -> dict[str, Any]:
    lines = ChatLine.objects.filter(author=user).order_by("pk")
    reports = Report.objects.filter(reporter=user).select_related("accused").order_by("pk")
    return {
        "lines": [{"match": line.match_id, "at": line.said_at.isoformat(), "text": str(line)} for line in lines],
        "blocked": [other.display_name for other in User.objects.filter(pk__in=blocked_by(user))],
        "reports": [
            {"about": report.accused.display_name, "reason": report.reason, "details": report.details}
            for report in reports
        ],
    }


def forget_chat(user: User) -> None:
    ChatLine.objects.filter(author=user).delete()
    Mute.objects.filter(user=user).delete()
    Block.objects.filter(user=user).delete()
    Block.objects.filter(blocked=user).delete()
