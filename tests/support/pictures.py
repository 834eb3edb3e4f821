import io

from PIL import Image


def picture_file(name="dot.png", size=(8, 4), colour="teal", **saving):
    """A file to upload, in the format that its name says."""
    file = io.BytesIO()
    file.name = name
    Image.new("RGB", size, colour).save(file, **saving)
    file.seek(0)
    return file
