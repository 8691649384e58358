"""A push service on loopback, which also plays the browser that decrypts."""

import json
import threading
from base64 import urlsafe_b64encode
from http.server import BaseHTTPRequestHandler, HTTPServer

import http_ece
from cryptography.hazmat.primitives.asymmetric import ec
from cryptography.hazmat.primitives.serialization import Encoding, PublicFormat

BROWSER_KEY = ec.derive_private_key(7, ec.SECP256R1())
AUTH = b"sixteen byte key"
KEYS = {
    "p256dh": urlsafe_b64encode(BROWSER_KEY.public_key().public_bytes(Encoding.X962, PublicFormat.UncompressedPoint))
    .decode()
    .rstrip("="),
    "auth": urlsafe_b64encode(AUTH).decode().rstrip("="),
}


class Handler(BaseHTTPRequestHandler):
    def do_POST(self):
        body = self.rfile.read(int(self.headers["Content-Length"]))
        message = json.loads(http_ece.decrypt(body, private_key=BROWSER_KEY, auth_secret=AUTH))
        self.server.received.append(message | {"path": self.path, "headers": self.headers})
        self.send_response(self.server.statuses.get(self.path, 201))
        self.send_header("Location", "/moved")
        self.end_headers()

    def log_message(self, *parts):
        pass


class PushService(HTTPServer):
    def __init__(self):
        super().__init__(("127.0.0.1", 0), Handler)
        self.received, self.statuses, self.origin = [], {}, f"http://127.0.0.1:{self.server_port}"
        threading.Thread(target=self.serve_forever, args=[0.01], daemon=True).start()

    def subscribe(self, user, path="/phone"):
        return user.devices.create(endpoint=self.origin + path, **KEYS)
