solution: model.sh
marking:
  maximum: 20
  quality:
    weight: 60%
    against: both
    zero_at: 20%
    full_at: 95%
  speed:
    weight: 20%
    within: { 20x: 100%, 50x: 50% }
    clock: cpu
    if_unsure: higher
  alias_secret: 5f0c2b7e9d41a6c83e17
