"""Writes the images in fixtures/, and what Pillow and torchvision make of them."""

import struct
import zlib
from pathlib import Path

import numpy as np
from PIL import Image, ImageOps
from safetensors.numpy import save_file
from torchvision.transforms import v2

FOLDER = Path(__file__).parent / "fixtures"
ORIENTATION = 0x0112
# Resize, then the input's channels, height and width: smaller, larger, overhanging, and grey.
PREPARATIONS = [
    (10, 3, 8, 8),
    (16, 3, 13, 16),
    (50, 3, 12, 9),
    (7, 3, 10, 12),
    (12, 1, 11, 11),
]


def scene(width, height):
    y, x = np.mgrid[:height, :width]
    noise = np.random.default_rng(1).integers(0, 256, (height, width))
    return np.stack(
        [x * 255 // width, (x // 3 + y // 2) % 2 * 255, noise], axis=-1
    ).astype(np.uint8)


def exif(orientation, byte_order):
    tags = Image.Exif()
    tags.endian = byte_order
    tags[0x010F] = "maker"
    tags[ORIENTATION] = orientation
    return tags


def write_interlaced_16_bit(path, pixels):
    """Pillow can read this kind of PNG but not write it."""

    def chunk(name, data):
        return (
            struct.pack(">I", len(data))
            + name
            + data
            + struct.pack(">I", zlib.crc32(name + data))
        )

    wide = (pixels.astype(np.uint16) * 257).astype(">u2")
    passes = [
        (0, 0, 8, 8),
        (0, 4, 8, 8),
        (4, 0, 8, 4),
        (0, 2, 4, 4),
        (2, 0, 4, 2),
        (0, 1, 2, 2),
        (1, 0, 2, 1),
    ]
    rows = b"".join(
        b"\0" + row.tobytes()
        for y, x, down, across in passes
        for row in wide[y::down, x::across]
    )
    header = struct.pack(">IIBBBBB", pixels.shape[1], pixels.shape[0], 16, 2, 0, 0, 1)
    chunks = chunk(b"IHDR", header) + chunk(b"gAMA", struct.pack(">I", 100_000))
    path.write_bytes(
        b"\x89PNG\r\n\x1a\n"
        + chunks
        + chunk(b"IDAT", zlib.compress(rows))
        + chunk(b"IEND", b"")
    )


def write_images():
    pixels = scene(11, 7)
    small = Image.fromarray(pixels)
    for mode in ["1", "L", "P"]:
        small.convert(mode).save(FOLDER / f"mode_{mode.lower()}.png")
    small.quantize(8).save(FOLDER / "palette_transparent.png", transparency=0)
    Image.fromarray(np.dstack([pixels, pixels[..., 0]])).save(FOLDER / "alpha.png")
    Image.fromarray(pixels[..., :2]).save(FOLDER / "grey_alpha.png")
    Image.fromarray(pixels[..., 2].astype(np.uint16) * 257).save(
        FOLDER / "grey_16_bit.png"
    )
    write_interlaced_16_bit(FOLDER / "interlaced_16_bit.png", pixels)
    for orientation in range(2, 9):
        small.save(FOLDER / f"turned_{orientation}.png", exif=exif(orientation, "<"))
    small.save(FOLDER / "turned_6.jpg", exif=exif(6, ">"))
    small.save(FOLDER / "progressive.jpg", progressive=True)
    small.convert("L").save(FOLDER / "grey.jpg")
    small.convert("CMYK").save(FOLDER / "cmyk.jpg")
    Image.fromarray(scene(47, 30)).save(FOLDER / "scene.png")


def as_rgb(path):
    picture = ImageOps.exif_transpose(Image.open(path))
    if picture.mode == "I;16":
        picture = Image.fromarray((np.array(picture) // 257).astype(np.uint8))
    return picture.convert("RGB")


def main():
    FOLDER.mkdir(exist_ok=True)
    write_images()
    decoded = {
        path.name: np.array(as_rgb(path))
        for path in FOLDER.iterdir()
        if path.suffix in (".png", ".jpg")
    }
    save_file(decoded, FOLDER / "decoded.safetensors")

    prepared = {}
    for resize, channels, height, width in PREPARATIONS:
        picture = v2.CenterCrop((height, width))(
            v2.Resize(resize)(as_rgb(FOLDER / "scene.png"))
        )
        prepared[str(resize)] = (
            v2.PILToTensor()(v2.Grayscale()(picture) if channels == 1 else picture)
            .numpy()
            .copy()
        )
    save_file(prepared, FOLDER / "prepared.safetensors")


if __name__ == "__main__":
    main()
