"""Kombu's filesystem transport, without the half-written files that would crash a worker."""

import time
import uuid
from pathlib import Path
from typing import Any

from kombu.transport import filesystem, virtual
from kombu.utils.json import dumps

from campaigns import files


class Channel(filesystem.Channel):
    # Without fanout, no routing table is kept on the disk.
    supports_fanout = False
    get_table = virtual.Channel.get_table  # type: ignore[assignment]

    def _put(self, queue: str, payload: Any, **kwargs: Any) -> None:  # type: ignore[override]
        name = f"{time.time_ns()}_{uuid.uuid4()}.{queue}.msg"
        with files.replacing(Path(self.data_folder_out) / name) as file:
            file.write(dumps(payload).encode())


class Transport(filesystem.Transport):
    Channel = Channel
