# referee cases generate --dice 12-15 --iron 0 --count 20 --seed 4 --rolls 22-28
format: 1
cases:
  - name: "12-dice-1"
    dice:
      - { x: 1, y: 2, face: SOUTH }
      - { x: 3, y: 1, face: TOP }
      - { x: 2, y: 2, face: BOTTOM }
      - { x: 0, y: 0, face: TOP }
      - { x: 1, y: 0, face: WEST }
      - { x: 2, y: 1, face: EAST }
      - { x: 2, y: 3, face: WEST }
      - { x: 0, y: 3, face: NORTH }
      - { x: 3, y: 3, face: BOTTOM }
      - { x: 2, y: 0, face: NORTH }
      - { x: 3, y: 0, face: BOTTOM }
      - { x: 0, y: 1, face: WEST }
    optimal: 22
  - name: "12-dice-2"
    dice:
      - { x: 3, y: 0, face: EAST }
      - { x: 2, y: 2, face: NORTH }
      - { x: 3, y: 3, face: NORTH }
      - { x: 1, y: 3, face: NORTH }
      - { x: 2, y: 3, face: TOP }
      - { x: 3, y: 1, face: NORTH }
      - { x: 2, y: 1, face: WEST }
      - { x: 1, y: 1, face: TOP }
      - { x: 2, y: 0, face: NORTH }
      - { x: 0, y: 0, face: WEST }
      - { x: 0, y: 2, face: WEST }
      - { x: 3, y: 2, face: EAST }
    optimal: 22
  - name: "12-dice-3"
    dice:
      - { x: 3, y: 3, face: WEST }
      - { x: 1, y: 1, face: SOUTH }
      - { x: 2, y: 2, face: BOTTOM }
      - { x: 2, y: 1, face: NORTH }
      - { x: 3, y: 2, face: BOTTOM }
      - { x: 1, y: 0, face: NORTH }
      - { x: 0, y: 3, face: BOTTOM }
      - { x: 3, y: 0, face: BOTTOM }
      - { x: 0, y: 0, face: TOP }
      - { x: 2, y: 0, face: TOP }
      - { x: 1, y: 2, face: NORTH }
      - { x: 2, y: 3, face: SOUTH }
    optimal: 22
  - name: "12-dice-4"
    dice:
      - { x: 2, y: 1, face: BOTTOM }
      - { x: 3, y: 3, face: SOUTH }
      - { x: 0, y: 1, face: NORTH }
      - { x: 2, y: 0, face: WEST }
      - { x: 1, y: 1, face: WEST }
      - { x: 0, y: 0, face: TOP }
      - { x: 3, y: 2, face: EAST }
      - { x: 2, y: 3, face: NORTH }
      - { x: 1, y: 2, face: SOUTH }
      - { x: 0, y: 2, face: EAST }
      - { x: 1, y: 0, face: NORTH }
      - { x: 2, y: 2, face: TOP }
    optimal: 23
  - name: "12-dice-5"
    dice:
      - { x: 1, y: 2, face: NORTH }
      - { x: 0, y: 3, face: WEST }
      - { x: 2, y: 0, face: TOP }
      - { x: 2, y: 1, face: NORTH }
      - { x: 0, y: 0, face: EAST }
      - { x: 1, y: 3, face: BOTTOM }
      - { x: 0, y: 2, face: WEST }
      - { x: 2, y: 2, face: WEST }
      - { x: 3, y: 2, face: NORTH }
      - { x: 3, y: 3, face: BOTTOM }
      - { x: 3, y: 1, face: BOTTOM }
      - { x: 2, y: 3, face: TOP }
    optimal: 24
  - name: "13-dice-1"
    dice:
      - { x: 1, y: 2, face: BOTTOM }
      - { x: 2, y: 2, face: WEST }
      - { x: 0, y: 0, face: NORTH }
      - { x: 1, y: 0, face: EAST }
      - { x: 3, y: 1, face: SOUTH }
      - { x: 2, y: 3, face: WEST }
      - { x: 2, y: 1, face: NORTH }
      - { x: 3, y: 3, face: SOUTH }
      - { x: 3, y: 2, face: BOTTOM }
      - { x: 0, y: 2, face: BOTTOM }
      - { x: 0, y: 1, face: TOP }
      - { x: 3, y: 0, face: TOP }
      - { x: 0, y: 3, face: TOP }
    optimal: 22
  - name: "13-dice-2"
    dice:
      - { x: 2, y: 1, face: EAST }
      - { x: 1, y: 2, face: TOP }
      - { x: 2, y: 0, face: NORTH }
      - { x: 2, y: 2, face: EAST }
      - { x: 1, y: 1, face: EAST }
      - { x: 1, y: 0, face: WEST }
      - { x: 0, y: 3, face: BOTTOM }
      - { x: 1, y: 3, face: NORTH }
      - { x: 3, y: 3, face: SOUTH }
      - { x: 0, y: 0, face: WEST }
      - { x: 2, y: 3, face: WEST }
      - { x: 0, y: 1, face: BOTTOM }
      - { x: 3, y: 2, face: EAST }
    optimal: 22
  - name: "13-dice-3"
    dice:
      - { x: 2, y: 1, face: TOP }
      - { x: 0, y: 1, face: TOP }
      - { x: 0, y: 0, face: TOP }
      - { x: 3, y: 1, face: EAST }
      - { x: 3, y: 3, face: WEST }
      - { x: 2, y: 2, face: WEST }
      - { x: 1, y: 2, face: SOUTH }
      - { x: 1, y: 1, face: NORTH }
      - { x: 2, y: 0, face: TOP }
      - { x: 2, y: 3, face: EAST }
      - { x: 0, y: 2, face: EAST }
      - { x: 1, y: 3, face: EAST }
      - { x: 0, y: 3, face: SOUTH }
    optimal: 23
  - name: "13-dice-4"
    dice:
      - { x: 3, y: 3, face: BOTTOM }
      - { x: 0, y: 2, face: BOTTOM }
      - { x: 1, y: 0, face: EAST }
      - { x: 1, y: 1, face: EAST }
      - { x: 3, y: 2, face: NORTH }
      - { x: 1, y: 3, face: WEST }
      - { x: 2, y: 0, face: TOP }
      - { x: 2, y: 3, face: SOUTH }
      - { x: 1, y: 2, face: NORTH }
      - { x: 0, y: 1, face: WEST }
      - { x: 0, y: 0, face: NORTH }
      - { x: 3, y: 0, face: NORTH }
      - { x: 3, y: 1, face: TOP }
    optimal: 23
  - name: "13-dice-5"
    dice:
      - { x: 1, y: 0, face: NORTH }
      - { x: 3, y: 0, face: BOTTOM }
      - { x: 1, y: 1, face: SOUTH }
      - { x: 0, y: 1, face: NORTH }
      - { x: 3, y: 3, face: SOUTH }
      - { x: 0, y: 0, face: TOP }
      - { x: 2, y: 0, face: NORTH }
      - { x: 2, y: 2, face: NORTH }
      - { x: 3, y: 2, face: WEST }
      - { x: 3, y: 1, face: TOP }
      - { x: 1, y: 2, face: WEST }
      - { x: 2, y: 1, face: NORTH }
      - { x: 0, y: 3, face: EAST }
    optimal: 24
  - name: "14-dice-1"
    dice:
      - { x: 3, y: 2, face: NORTH }
      - { x: 3, y: 0, face: EAST }
      - { x: 2, y: 2, face: TOP }
      - { x: 0, y: 1, face: WEST }
      - { x: 0, y: 0, face: NORTH }
      - { x: 2, y: 1, face: SOUTH }
      - { x: 1, y: 2, face: NORTH }
      - { x: 1, y: 0, face: EAST }
      - { x: 1, y: 3, face: WEST }
      - { x: 3, y: 1, face: EAST }
      - { x: 1, y: 1, face: BOTTOM }
      - { x: 2, y: 3, face: WEST }
      - { x: 0, y: 2, face: TOP }
      - { x: 2, y: 0, face: EAST }
    optimal: 22
  - name: "14-dice-2"
    dice:
      - { x: 3, y: 3, face: TOP }
      - { x: 1, y: 1, face: TOP }
      - { x: 0, y: 2, face: WEST }
      - { x: 3, y: 0, face: NORTH }
      - { x: 0, y: 1, face: NORTH }
      - { x: 0, y: 0, face: TOP }
      - { x: 1, y: 2, face: NORTH }
      - { x: 3, y: 2, face: TOP }
      - { x: 2, y: 0, face: WEST }
      - { x: 2, y: 1, face: NORTH }
      - { x: 0, y: 3, face: SOUTH }
      - { x: 1, y: 3, face: EAST }
      - { x: 1, y: 0, face: NORTH }
      - { x: 2, y: 2, face: TOP }
    optimal: 22
  - name: "14-dice-3"
    dice:
      - { x: 2, y: 1, face: NORTH }
      - { x: 1, y: 2, face: EAST }
      - { x: 1, y: 3, face: WEST }
      - { x: 0, y: 3, face: WEST }
      - { x: 1, y: 1, face: BOTTOM }
      - { x: 0, y: 1, face: SOUTH }
      - { x: 2, y: 2, face: EAST }
      - { x: 1, y: 0, face: EAST }
      - { x: 2, y: 3, face: WEST }
      - { x: 0, y: 0, face: WEST }
      - { x: 3, y: 1, face: EAST }
      - { x: 3, y: 2, face: SOUTH }
      - { x: 3, y: 0, face: TOP }
      - { x: 3, y: 3, face: BOTTOM }
    optimal: 23
  - name: "14-dice-4"
    dice:
      - { x: 3, y: 0, face: EAST }
      - { x: 2, y: 2, face: TOP }
      - { x: 0, y: 2, face: SOUTH }
      - { x: 0, y: 1, face: NORTH }
      - { x: 1, y: 0, face: WEST }
      - { x: 3, y: 3, face: EAST }
      - { x: 0, y: 0, face: TOP }
      - { x: 1, y: 1, face: SOUTH }
      - { x: 2, y: 1, face: BOTTOM }
      - { x: 1, y: 3, face: SOUTH }
      - { x: 3, y: 2, face: NORTH }
      - { x: 1, y: 2, face: SOUTH }
      - { x: 2, y: 3, face: EAST }
      - { x: 0, y: 3, face: WEST }
    optimal: 24
  - name: "14-dice-5"
    dice:
      - { x: 0, y: 2, face: SOUTH }
      - { x: 3, y: 2, face: NORTH }
      - { x: 3, y: 3, face: EAST }
      - { x: 1, y: 0, face: NORTH }
      - { x: 1, y: 2, face: TOP }
      - { x: 1, y: 3, face: BOTTOM }
      - { x: 1, y: 1, face: NORTH }
      - { x: 3, y: 1, face: NORTH }
      - { x: 2, y: 1, face: BOTTOM }
      - { x: 2, y: 2, face: BOTTOM }
      - { x: 2, y: 3, face: EAST }
      - { x: 3, y: 0, face: TOP }
      - { x: 0, y: 0, face: BOTTOM }
      - { x: 0, y: 1, face: SOUTH }
    optimal: 26
  - name: "15-dice-1"
    dice:
      - { x: 0, y: 0, face: WEST }
      - { x: 3, y: 2, face: SOUTH }
      - { x: 2, y: 2, face: SOUTH }
      - { x: 0, y: 1, face: SOUTH }
      - { x: 1, y: 2, face: EAST }
      - { x: 3, y: 0, face: SOUTH }
      - { x: 1, y: 1, face: TOP }
      - { x: 0, y: 2, face: TOP }
      - { x: 1, y: 3, face: TOP }
      - { x: 3, y: 1, face: BOTTOM }
      - { x: 2, y: 0, face: NORTH }
      - { x: 3, y: 3, face: EAST }
      - { x: 1, y: 0, face: WEST }
      - { x: 2, y: 3, face: SOUTH }
      - { x: 0, y: 3, face: TOP }
    optimal: 24
  - name: "15-dice-2"
    dice:
      - { x: 3, y: 3, face: WEST }
      - { x: 3, y: 2, face: SOUTH }
      - { x: 1, y: 2, face: BOTTOM }
      - { x: 3, y: 0, face: EAST }
      - { x: 1, y: 3, face: BOTTOM }
      - { x: 0, y: 2, face: TOP }
      - { x: 3, y: 1, face: NORTH }
      - { x: 2, y: 2, face: TOP }
      - { x: 0, y: 0, face: TOP }
      - { x: 2, y: 3, face: SOUTH }
      - { x: 0, y: 1, face: TOP }
      - { x: 1, y: 0, face: WEST }
      - { x: 1, y: 1, face: NORTH }
      - { x: 2, y: 0, face: WEST }
      - { x: 0, y: 3, face: TOP }
    optimal: 25
  - name: "15-dice-3"
    dice:
      - { x: 2, y: 3, face: TOP }
      - { x: 0, y: 3, face: TOP }
      - { x: 2, y: 0, face: EAST }
      - { x: 3, y: 0, face: TOP }
      - { x: 3, y: 2, face: TOP }
      - { x: 0, y: 1, face: WEST }
      - { x: 0, y: 2, face: TOP }
      - { x: 1, y: 1, face: EAST }
      - { x: 1, y: 3, face: BOTTOM }
      - { x: 3, y: 1, face: EAST }
      - { x: 2, y: 2, face: EAST }
      - { x: 3, y: 3, face: BOTTOM }
      - { x: 1, y: 2, face: BOTTOM }
      - { x: 1, y: 0, face: EAST }
      - { x: 2, y: 1, face: SOUTH }
    optimal: 26
  - name: "15-dice-4"
    dice:
      - { x: 0, y: 0, face: TOP }
      - { x: 1, y: 0, face: NORTH }
      - { x: 2, y: 3, face: EAST }
      - { x: 3, y: 1, face: SOUTH }
      - { x: 1, y: 1, face: SOUTH }
      - { x: 0, y: 3, face: BOTTOM }
      - { x: 2, y: 2, face: WEST }
      - { x: 3, y: 2, face: SOUTH }
      - { x: 1, y: 3, face: EAST }
      - { x: 0, y: 1, face: WEST }
      - { x: 3, y: 3, face: EAST }
      - { x: 1, y: 2, face: EAST }
      - { x: 2, y: 1, face: BOTTOM }
      - { x: 2, y: 0, face: EAST }
      - { x: 3, y: 0, face: NORTH }
    optimal: 27
  - name: "15-dice-5"
    dice:
      - { x: 3, y: 3, face: TOP }
      - { x: 3, y: 2, face: BOTTOM }
      - { x: 3, y: 1, face: SOUTH }
      - { x: 0, y: 0, face: TOP }
      - { x: 0, y: 1, face: BOTTOM }
      - { x: 1, y: 3, face: SOUTH }
      - { x: 3, y: 0, face: EAST }
      - { x: 1, y: 0, face: TOP }
      - { x: 0, y: 3, face: SOUTH }
      - { x: 2, y: 2, face: NORTH }
      - { x: 1, y: 1, face: TOP }
      - { x: 2, y: 1, face: WEST }
      - { x: 1, y: 2, face: EAST }
      - { x: 0, y: 2, face: SOUTH }
      - { x: 2, y: 3, face: BOTTOM }
    optimal: 28
