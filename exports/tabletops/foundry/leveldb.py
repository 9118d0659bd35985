"""A LevelDB database of one record. It is only a log, which LevelDB takes in as it does after a crash.

The bindings to LevelDB itself lack wheels for some of our platforms.
"""

import struct
from functools import reduce

_BLOCK, _HEADER = 32768, 7
_WHOLE, _FIRST, _MIDDLE, _LAST = 1, 2, 3, 4
_CRC32C = [reduce(lambda crc, _: crc >> 1 ^ 0x82F63B78 * (crc & 1), range(8), byte) for byte in range(256)]
_COMPARATOR, _LOG_NUMBER, _NEXT_FILE, _LAST_SEQUENCE = 1, 2, 3, 4
_PUT = 1


def database_files(key: bytes, value: bytes) -> dict[str, bytes]:
    numbers = bytes([_LOG_NUMBER, 3, _NEXT_FILE, 4, _LAST_SEQUENCE, 0])
    version = bytes([_COMPARATOR]) + _counted(b"leveldb.BytewiseComparator") + numbers
    batch = struct.pack("<QIB", 1, 1, _PUT) + _counted(key) + _counted(value)
    return {"CURRENT": b"MANIFEST-000002\n", "MANIFEST-000002": _log(version), "000003.log": _log(batch)}


def _counted(content: bytes) -> bytes:
    """After its length, seven bits to a byte."""
    length, prefix = len(content), b""
    while length > 127:
        prefix, length = prefix + bytes([length & 127 | 128]), length >> 7
    return prefix + bytes([length]) + content


def _log(record: bytes) -> bytes:
    room = _BLOCK - _HEADER
    pieces = [record[start : start + room] for start in range(0, len(record), room)]
    kinds = [_WHOLE] if len(pieces) == 1 else [_FIRST, *[_MIDDLE] * (len(pieces) - 2), _LAST]
    return b"".join(
        struct.pack("<IHB", _checksum(bytes([kind]) + piece), len(piece), kind) + piece
        for kind, piece in zip(kinds, pieces, strict=True)
    )


def _checksum(content: bytes) -> int:
    """CRC-32C, masked as LevelDB stores it."""
    crc = 0xFFFFFFFF
    for byte in content:
        crc = _CRC32C[crc & 255 ^ byte] ^ crc >> 8
    crc ^= 0xFFFFFFFF
    return ((crc >> 15 | crc << 17) + 0xA282EAD8) & 0xFFFFFFFF
