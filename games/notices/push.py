"""A notice as a Web Push message, and the key by which push services know this site."""

import json
import re
import time
from base64 import urlsafe_b64encode
from email.utils import parseaddr
from functools import cache
from urllib.parse import urlsplit

import requests
from cryptography.hazmat.primitives.asymmetric import ec
from cryptography.hazmat.primitives.serialization import Encoding, PublicFormat
from django.conf import settings
from django.utils import translation
from django.utils.crypto import salted_hmac

from games.models.notices import Device, Notice
from games.notices.failures import TryLater, Undeliverable
from games.notices.queries import TO_MOVE
from games.notices.wording import Words

TIMEOUT = 5
DAY = 24 * 3600


def is_push_service(endpoint: str) -> bool:
    """A browser names the address that we post to, so nothing but a known service, plainly written, will do."""
    origins = "|".join(
        re.escape(origin).replace(r"\*", r"[a-z0-9-]+(\.[a-z0-9-]+)*") for origin in settings.PUSH_SERVICES
    )
    return re.fullmatch(rf"({origins})/[!-~]*", endpoint) is not None


def public_key() -> str:
    point = _private_key().public_key().public_bytes(Encoding.X962, PublicFormat.UncompressedPoint)
    return urlsafe_b64encode(point).rstrip(b"=").decode()


def send_push(notice: Notice, words: Words, device: Device) -> None:
    if not is_push_service(device.endpoint):
        device.delete()
        raise Undeliverable("not a known push service")
    headers = {"Content-Encoding": "aes128gcm", "TTL": str(_seconds_to_live(notice)), "Urgency": "high"}
    try:
        status = (
            _session()
            .post(
                device.endpoint,
                data=_encrypted(notice, words, device),
                headers=headers | _signature(device.endpoint),
                timeout=TIMEOUT,
                allow_redirects=False,
            )
            .status_code
        )
    except requests.RequestException as error:
        raise TryLater(type(error).__name__) from None
    if status in (404, 410):
        device.delete()
    elif status >= 300:
        raise (TryLater if status in (408, 429) or status >= 500 else Undeliverable)(
            f"the push service answered {status}"
        )


@cache
def _session() -> requests.Session:
    return requests.Session()


def _private_key() -> ec.EllipticCurvePrivateKey:
    """Derived from the secret key, so that every machine of a site has the same one."""
    seed = salted_hmac("notices.push", "VAPID", algorithm="sha256").digest()
    return ec.derive_private_key(1 + int.from_bytes(seed[:31]), ec.SECP256R1())


def _signature(endpoint: str) -> dict[str, str]:
    from py_vapid import Vapid02

    service = urlsplit(endpoint)
    public = settings.CANASTA_URL
    contact = public if public.startswith("https:") else f"mailto:{parseaddr(settings.DEFAULT_FROM_EMAIL)[1]}"
    claims = {"aud": f"{service.scheme}://{service.netloc}", "sub": contact, "exp": int(time.time()) + DAY // 2}
    # The library's strict check refuses a contact address with a port.
    return dict(Vapid02(_private_key(), conf={"no-strict": True}).sign(claims))


def _encrypted(notice: Notice, words: Words, device: Device) -> bytes:
    # Imported late: it brings in aiohttp, which would slow the start of every process.
    from pywebpush import WebPusher

    message = {
        "title": words.headline,
        "body": "\n".join(filter(None, [words.company, words.detail])),
        "url": words.path,
        "tag": notice.match_id,
        "lang": translation.get_language(),
        "dir": "rtl" if translation.get_language_bidi() else "ltr",
    }
    pusher = WebPusher({"endpoint": device.endpoint, "keys": {"p256dh": device.p256dh, "auth": device.auth}})
    return bytes(pusher.encode(json.dumps(message, ensure_ascii=False).encode())["body"])


def _seconds_to_live(notice: Notice) -> int:
    """A phone that comes online after the deadline should not be told to move."""
    deadline = notice.match.deadline
    if deadline and notice.topic in TO_MOVE:
        return max(0, round(deadline.timestamp() - time.time()))
    return DAY
