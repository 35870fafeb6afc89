marking:
  maximum: 20
  partial_credit: 50%
  all_or_nothing: [statement]
  due: 2026-10-05 23:59
  late_penalty: 10%
  late_penalty_per_day: 5%
  students:
    bo: { days_late: 0, adjust: -1, entry: dice.sh, reason: extension }
    cy: { mark: 12, reason: on paper }
