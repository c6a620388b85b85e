//! PDFium, typesetting and OCR, behind worker processes.
