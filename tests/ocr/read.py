"""`python read.py CLIENT MODELS PAGE` prints the lines of text that a client reads, by the calls in its own guide."""

import json
import os
import sys


def rapidocr(models, page):
    from rapidocr_paddle import RapidOCR

    return [text for _, text, _ in RapidOCR()(page)[0]]


def paddleocr2(models, page):
    from paddleocr import PaddleOCR

    folders = {f"{part}_model_dir": f"{models}/{part}" for part in ("det", "rec", "cls")}
    return [text for _, (text, _) in PaddleOCR(use_angle_cls=True, **folders).ocr(page)[0]]


def paddleocr3(models, page):
    from paddleocr import PaddleOCR

    ocr = PaddleOCR(
        text_detection_model_name="PP-OCRv4_mobile_det",
        text_detection_model_dir=f"{models}/det",
        text_recognition_model_name="PP-OCRv4_mobile_rec",
        text_recognition_model_dir=f"{models}/rec",
        use_doc_orientation_classify=False,
        use_doc_unwarping=False,
        use_textline_orientation=False,
        enable_mkldnn="WITHOUT_ONEDNN" not in os.environ,  # Paddle 3.3.1 fails on these files with the default
    )
    return ocr.predict(page)[0]["rec_texts"]


if __name__ == "__main__":
    print(json.dumps(globals()[sys.argv[1]](*sys.argv[2:])))
