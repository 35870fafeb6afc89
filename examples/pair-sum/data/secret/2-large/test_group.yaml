# Numbers up to 2,000,000,000.
max_score: 60
