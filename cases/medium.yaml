# referee cases generate --dice 5-7 --iron 0 --count 30 --seed 2 --rolls 6-16
format: 1
cases:
  - name: "5-dice-01"
    dice:
      - { x: 1, y: 0, face: WEST }
      - { x: 0, y: 3, face: TOP }
      - { x: 2, y: 2, face: NORTH }
      - { x: 1, y: 3, face: TOP }
      - { x: 1, y: 2, face: EAST }
    optimal: 6
  - name: "5-dice-02"
    dice:
      - { x: 3, y: 2, face: EAST }
      - { x: 1, y: 2, face: SOUTH }
      - { x: 3, y: 3, face: TOP }
      - { x: 2, y: 3, face: TOP }
      - { x: 3, y: 0, face: NORTH }
    optimal: 6
  - name: "5-dice-03"
    dice:
      - { x: 2, y: 3, face: BOTTOM }
      - { x: 2, y: 0, face: TOP }
      - { x: 1, y: 1, face: WEST }
      - { x: 1, y: 0, face: BOTTOM }
      - { x: 3, y: 0, face: TOP }
    optimal: 6
  - name: "5-dice-04"
    dice:
      - { x: 3, y: 3, face: EAST }
      - { x: 0, y: 3, face: TOP }
      - { x: 1, y: 3, face: BOTTOM }
      - { x: 0, y: 0, face: TOP }
      - { x: 0, y: 2, face: TOP }
    optimal: 7
  - name: "5-dice-05"
    dice:
      - { x: 1, y: 3, face: WEST }
      - { x: 2, y: 1, face: SOUTH }
      - { x: 2, y: 2, face: TOP }
      - { x: 3, y: 2, face: TOP }
      - { x: 0, y: 1, face: NORTH }
    optimal: 8
  - name: "5-dice-06"
    dice:
      - { x: 1, y: 0, face: EAST }
      - { x: 0, y: 3, face: SOUTH }
      - { x: 0, y: 1, face: NORTH }
      - { x: 2, y: 3, face: SOUTH }
      - { x: 1, y: 3, face: TOP }
    optimal: 8
  - name: "5-dice-07"
    dice:
      - { x: 3, y: 3, face: BOTTOM }
      - { x: 0, y: 0, face: SOUTH }
      - { x: 1, y: 2, face: TOP }
      - { x: 0, y: 2, face: SOUTH }
      - { x: 0, y: 3, face: TOP }
    optimal: 9
  - name: "5-dice-08"
    dice:
      - { x: 3, y: 0, face: NORTH }
      - { x: 1, y: 1, face: SOUTH }
      - { x: 2, y: 3, face: SOUTH }
      - { x: 1, y: 3, face: WEST }
      - { x: 3, y: 2, face: TOP }
    optimal: 9
  - name: "5-dice-09"
    dice:
      - { x: 1, y: 1, face: EAST }
      - { x: 3, y: 1, face: NORTH }
      - { x: 2, y: 0, face: TOP }
      - { x: 1, y: 0, face: TOP }
      - { x: 2, y: 2, face: SOUTH }
    optimal: 9
  - name: "5-dice-10"
    dice:
      - { x: 0, y: 3, face: SOUTH }
      - { x: 1, y: 3, face: TOP }
      - { x: 2, y: 1, face: TOP }
      - { x: 0, y: 1, face: EAST }
      - { x: 3, y: 1, face: NORTH }
    optimal: 9
  - name: "6-dice-01"
    dice:
      - { x: 1, y: 0, face: TOP }
      - { x: 2, y: 0, face: TOP }
      - { x: 3, y: 3, face: TOP }
      - { x: 0, y: 0, face: WEST }
      - { x: 3, y: 0, face: TOP }
      - { x: 3, y: 1, face: TOP }
    optimal: 7
  - name: "6-dice-02"
    dice:
      - { x: 3, y: 0, face: EAST }
      - { x: 0, y: 2, face: TOP }
      - { x: 2, y: 2, face: TOP }
      - { x: 3, y: 3, face: EAST }
      - { x: 1, y: 3, face: SOUTH }
      - { x: 3, y: 1, face: NORTH }
    optimal: 7
  - name: "6-dice-03"
    dice:
      - { x: 0, y: 2, face: NORTH }
      - { x: 3, y: 1, face: TOP }
      - { x: 2, y: 2, face: NORTH }
      - { x: 0, y: 1, face: BOTTOM }
      - { x: 3, y: 0, face: TOP }
      - { x: 1, y: 3, face: WEST }
    optimal: 9
  - name: "6-dice-04"
    dice:
      - { x: 2, y: 0, face: TOP }
      - { x: 2, y: 3, face: TOP }
      - { x: 3, y: 3, face: TOP }
      - { x: 2, y: 1, face: EAST }
      - { x: 1, y: 1, face: SOUTH }
      - { x: 1, y: 0, face: WEST }
    optimal: 9
  - name: "6-dice-05"
    dice:
      - { x: 1, y: 3, face: SOUTH }
      - { x: 0, y: 2, face: TOP }
      - { x: 2, y: 1, face: BOTTOM }
      - { x: 3, y: 1, face: EAST }
      - { x: 2, y: 0, face: TOP }
      - { x: 3, y: 0, face: TOP }
    optimal: 9
  - name: "6-dice-06"
    dice:
      - { x: 3, y: 3, face: BOTTOM }
      - { x: 1, y: 1, face: TOP }
      - { x: 1, y: 3, face: EAST }
      - { x: 0, y: 1, face: SOUTH }
      - { x: 0, y: 0, face: TOP }
      - { x: 3, y: 0, face: BOTTOM }
    optimal: 10
  - name: "6-dice-07"
    dice:
      - { x: 2, y: 3, face: SOUTH }
      - { x: 2, y: 0, face: BOTTOM }
      - { x: 0, y: 3, face: TOP }
      - { x: 0, y: 1, face: WEST }
      - { x: 3, y: 2, face: EAST }
      - { x: 1, y: 3, face: TOP }
    optimal: 11
  - name: "6-dice-08"
    dice:
      - { x: 3, y: 1, face: NORTH }
      - { x: 3, y: 3, face: TOP }
      - { x: 2, y: 3, face: TOP }
      - { x: 0, y: 3, face: WEST }
      - { x: 2, y: 1, face: TOP }
      - { x: 2, y: 0, face: NORTH }
    optimal: 11
  - name: "6-dice-09"
    dice:
      - { x: 0, y: 1, face: TOP }
      - { x: 3, y: 0, face: EAST }
      - { x: 3, y: 3, face: TOP }
      - { x: 3, y: 1, face: SOUTH }
      - { x: 1, y: 0, face: BOTTOM }
      - { x: 2, y: 3, face: TOP }
    optimal: 12
  - name: "6-dice-10"
    dice:
      - { x: 3, y: 0, face: TOP }
      - { x: 3, y: 3, face: EAST }
      - { x: 3, y: 1, face: SOUTH }
      - { x: 1, y: 0, face: WEST }
      - { x: 0, y: 0, face: BOTTOM }
      - { x: 2, y: 1, face: NORTH }
    optimal: 13
  - name: "7-dice-01"
    dice:
      - { x: 2, y: 2, face: EAST }
      - { x: 0, y: 2, face: BOTTOM }
      - { x: 3, y: 1, face: NORTH }
      - { x: 1, y: 0, face: NORTH }
      - { x: 3, y: 0, face: TOP }
      - { x: 1, y: 1, face: WEST }
      - { x: 2, y: 0, face: TOP }
    optimal: 10
  - name: "7-dice-02"
    dice:
      - { x: 2, y: 0, face: EAST }
      - { x: 3, y: 1, face: EAST }
      - { x: 0, y: 1, face: WEST }
      - { x: 3, y: 3, face: TOP }
      - { x: 1, y: 0, face: TOP }
      - { x: 0, y: 3, face: WEST }
      - { x: 1, y: 3, face: WEST }
    optimal: 10
  - name: "7-dice-03"
    dice:
      - { x: 1, y: 3, face: TOP }
      - { x: 3, y: 0, face: TOP }
      - { x: 0, y: 0, face: TOP }
      - { x: 1, y: 1, face: EAST }
      - { x: 3, y: 1, face: TOP }
      - { x: 0, y: 2, face: NORTH }
      - { x: 1, y: 0, face: WEST }
    optimal: 11
  - name: "7-dice-04"
    dice:
      - { x: 3, y: 0, face: WEST }
      - { x: 2, y: 3, face: WEST }
      - { x: 0, y: 3, face: EAST }
      - { x: 3, y: 3, face: SOUTH }
      - { x: 0, y: 2, face: TOP }
      - { x: 3, y: 2, face: SOUTH }
      - { x: 2, y: 1, face: TOP }
    optimal: 12
  - name: "7-dice-05"
    dice:
      - { x: 3, y: 3, face: WEST }
      - { x: 3, y: 0, face: NORTH }
      - { x: 2, y: 0, face: TOP }
      - { x: 2, y: 2, face: WEST }
      - { x: 3, y: 2, face: TOP }
      - { x: 1, y: 0, face: WEST }
      - { x: 1, y: 1, face: NORTH }
    optimal: 12
  - name: "7-dice-06"
    dice:
      - { x: 2, y: 0, face: SOUTH }
      - { x: 0, y: 3, face: TOP }
      - { x: 0, y: 1, face: SOUTH }
      - { x: 1, y: 2, face: NORTH }
      - { x: 3, y: 0, face: BOTTOM }
      - { x: 3, y: 3, face: TOP }
      - { x: 2, y: 3, face: TOP }
    optimal: 12
  - name: "7-dice-07"
    dice:
      - { x: 2, y: 3, face: TOP }
      - { x: 3, y: 1, face: NORTH }
      - { x: 1, y: 3, face: TOP }
      - { x: 3, y: 3, face: BOTTOM }
      - { x: 0, y: 3, face: TOP }
      - { x: 0, y: 0, face: EAST }
      - { x: 2, y: 2, face: TOP }
    optimal: 12
  - name: "7-dice-08"
    dice:
      - { x: 3, y: 3, face: SOUTH }
      - { x: 2, y: 3, face: SOUTH }
      - { x: 3, y: 2, face: TOP }
      - { x: 0, y: 2, face: TOP }
      - { x: 0, y: 0, face: TOP }
      - { x: 0, y: 3, face: SOUTH }
      - { x: 2, y: 0, face: TOP }
    optimal: 13
  - name: "7-dice-09"
    dice:
      - { x: 3, y: 0, face: NORTH }
      - { x: 2, y: 2, face: TOP }
      - { x: 2, y: 3, face: EAST }
      - { x: 0, y: 3, face: SOUTH }
      - { x: 3, y: 3, face: TOP }
      - { x: 0, y: 0, face: WEST }
      - { x: 1, y: 3, face: SOUTH }
    optimal: 13
  - name: "7-dice-10"
    dice:
      - { x: 2, y: 0, face: NORTH }
      - { x: 3, y: 2, face: NORTH }
      - { x: 0, y: 2, face: SOUTH }
      - { x: 3, y: 1, face: SOUTH }
      - { x: 2, y: 3, face: BOTTOM }
      - { x: 0, y: 0, face: NORTH }
      - { x: 1, y: 2, face: SOUTH }
    optimal: 14
