from .drawing import MapPicture as MapPicture
from .drawing import draw as draw
