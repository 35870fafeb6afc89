# Numbers up to 100.
max_score: 40
