"""The photos and documents that the server keeps, by their file ids."""

from hashlib import sha256
from io import BytesIO
from mimetypes import guess_type
from typing import Literal

from PIL import Image

from bot.playground.stand_in.wire import Json, Upload, bad_request

FileKind = Literal["photo", "document"]
MAX_DOWNLOAD_BYTES = 20 * 2**20


class Files:
    """Every file that was sent. The same content under the same name always has the same id."""

    def __init__(self) -> None:
        self._by_id: dict[str, Upload] = {}

    def json(self, kind: FileKind, upload: Upload) -> Json:
        """Keeps the file, and returns the field by which a message carries it."""
        digest = sha256(upload.filename.encode(errors="replace") + upload.content).hexdigest()
        id = f"{kind}-{digest[:24]}"
        self._by_id[id] = upload
        file = self._identity(id)
        if kind == "photo":
            width, height = upload.picture_size()
            return {kind: [file | {"width": width, "height": height}]}
        mime_type = guess_type(upload.filename)[0] or "application/octet-stream"
        return {kind: file | {"file_name": upload.filename, "mime_type": mime_type}}

    def to_send_again(self, kind: FileKind, id: str) -> Upload:
        """The file with this id, which cannot change its kind."""
        if id not in self._by_id:
            raise bad_request("wrong file identifier/HTTP URL specified")
        if (known := id.partition("-")[0]) != kind:
            raise bad_request(f"can't use file of type {known.title()} as {kind.title()}")
        return self._by_id[id]

    def prepare_download(self, id: str) -> Json:
        """The answer to `getFile`."""
        if id not in self._by_id:
            raise bad_request("invalid file_id")
        if len(self._by_id[id].content) > MAX_DOWNLOAD_BYTES:
            raise bad_request("file is too big")
        return self._identity(id) | {"file_path": f"files/{id}"}

    def content_at(self, path: str) -> bytes | None:
        """The content at a path that `getFile` gave."""
        upload = self._by_id.get(path.removeprefix("files/"))
        return upload.content if upload and len(upload.content) <= MAX_DOWNLOAD_BYTES else None

    def _identity(self, id: str) -> Json:
        return {"file_id": id, "file_unique_id": id, "file_size": len(self._by_id[id].content)}


def blank_picture() -> bytes:
    """A small PNG, for a photo whose content does not matter."""
    content = BytesIO()
    Image.new("RGB", (64, 48), "gray").save(content, "PNG")
    return content.getvalue()
