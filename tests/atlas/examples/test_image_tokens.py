import numpy as np
import pytest
from methods.examples import image_tokens


def test_patches_tile_the_picture_in_reading_order():
    pieces = image_tokens.patches(image_tokens.PICTURE, 4)
    assert (pieces[5] == image_tokens.PICTURE[4:8, 8:]).all()
    side = image_tokens.SIDE
    assert len(image_tokens.patches(np.zeros((side, side)), image_tokens.PATCH)) == 576


def test_the_encoder_mixes_patches_and_the_projector_does_not():
    pieces = image_tokens.patches(image_tokens.PICTURE, 4)
    features = image_tokens.encode(pieces)
    pieces[-1] = 1
    assert image_tokens.encode(pieces)[0] != pytest.approx(features[0])
    assert image_tokens.project(features[:2]) == pytest.approx(image_tokens.project(features)[:2])
