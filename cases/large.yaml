# referee cases generate --dice 8-11 --iron 0 --count 28 --seed 3 --rolls 12-20
format: 1
cases:
  - name: "8-dice-1"
    dice:
      - { x: 3, y: 3, face: SOUTH }
      - { x: 1, y: 0, face: EAST }
      - { x: 3, y: 2, face: EAST }
      - { x: 2, y: 0, face: TOP }
      - { x: 0, y: 3, face: TOP }
      - { x: 2, y: 2, face: NORTH }
      - { x: 0, y: 2, face: WEST }
      - { x: 3, y: 1, face: SOUTH }
    optimal: 12
  - name: "8-dice-2"
    dice:
      - { x: 1, y: 2, face: NORTH }
      - { x: 3, y: 2, face: WEST }
      - { x: 0, y: 0, face: WEST }
      - { x: 3, y: 0, face: TOP }
      - { x: 2, y: 3, face: TOP }
      - { x: 3, y: 3, face: EAST }
      - { x: 0, y: 3, face: TOP }
      - { x: 1, y: 0, face: TOP }
    optimal: 12
  - name: "8-dice-3"
    dice:
      - { x: 1, y: 1, face: EAST }
      - { x: 1, y: 3, face: NORTH }
      - { x: 3, y: 3, face: TOP }
      - { x: 3, y: 2, face: TOP }
      - { x: 0, y: 0, face: TOP }
      - { x: 1, y: 0, face: SOUTH }
      - { x: 3, y: 1, face: NORTH }
      - { x: 2, y: 3, face: TOP }
    optimal: 13
  - name: "8-dice-4"
    dice:
      - { x: 0, y: 2, face: TOP }
      - { x: 2, y: 3, face: BOTTOM }
      - { x: 3, y: 2, face: TOP }
      - { x: 1, y: 1, face: SOUTH }
      - { x: 0, y: 0, face: WEST }
      - { x: 2, y: 1, face: WEST }
      - { x: 3, y: 1, face: TOP }
      - { x: 1, y: 0, face: TOP }
    optimal: 13
  - name: "8-dice-5"
    dice:
      - { x: 2, y: 0, face: TOP }
      - { x: 0, y: 0, face: TOP }
      - { x: 3, y: 0, face: BOTTOM }
      - { x: 2, y: 2, face: WEST }
      - { x: 3, y: 3, face: WEST }
      - { x: 0, y: 1, face: NORTH }
      - { x: 3, y: 1, face: EAST }
      - { x: 1, y: 1, face: TOP }
    optimal: 14
  - name: "8-dice-6"
    dice:
      - { x: 2, y: 2, face: WEST }
      - { x: 2, y: 3, face: WEST }
      - { x: 3, y: 3, face: BOTTOM }
      - { x: 0, y: 1, face: TOP }
      - { x: 2, y: 0, face: SOUTH }
      - { x: 2, y: 1, face: WEST }
      - { x: 3, y: 2, face: EAST }
      - { x: 0, y: 2, face: SOUTH }
    optimal: 15
  - name: "8-dice-7"
    dice:
      - { x: 0, y: 0, face: WEST }
      - { x: 3, y: 2, face: EAST }
      - { x: 3, y: 0, face: WEST }
      - { x: 0, y: 3, face: SOUTH }
      - { x: 2, y: 2, face: WEST }
      - { x: 1, y: 3, face: BOTTOM }
      - { x: 1, y: 2, face: WEST }
      - { x: 2, y: 1, face: WEST }
    optimal: 15
  - name: "9-dice-1"
    dice:
      - { x: 0, y: 0, face: TOP }
      - { x: 1, y: 0, face: TOP }
      - { x: 2, y: 3, face: EAST }
      - { x: 1, y: 1, face: EAST }
      - { x: 3, y: 2, face: WEST }
      - { x: 0, y: 2, face: WEST }
      - { x: 3, y: 0, face: TOP }
      - { x: 0, y: 3, face: SOUTH }
      - { x: 3, y: 3, face: TOP }
    optimal: 12
  - name: "9-dice-2"
    dice:
      - { x: 3, y: 0, face: TOP }
      - { x: 3, y: 3, face: WEST }
      - { x: 1, y: 2, face: EAST }
      - { x: 1, y: 0, face: TOP }
      - { x: 0, y: 0, face: TOP }
      - { x: 0, y: 1, face: WEST }
      - { x: 1, y: 1, face: EAST }
      - { x: 2, y: 0, face: TOP }
      - { x: 2, y: 3, face: WEST }
    optimal: 13
  - name: "9-dice-3"
    dice:
      - { x: 0, y: 3, face: WEST }
      - { x: 2, y: 3, face: EAST }
      - { x: 3, y: 2, face: TOP }
      - { x: 2, y: 0, face: WEST }
      - { x: 0, y: 0, face: TOP }
      - { x: 2, y: 2, face: BOTTOM }
      - { x: 3, y: 0, face: NORTH }
      - { x: 0, y: 2, face: SOUTH }
      - { x: 3, y: 3, face: EAST }
    optimal: 13
  - name: "9-dice-4"
    dice:
      - { x: 1, y: 2, face: TOP }
      - { x: 1, y: 3, face: WEST }
      - { x: 3, y: 2, face: EAST }
      - { x: 3, y: 3, face: SOUTH }
      - { x: 3, y: 1, face: TOP }
      - { x: 0, y: 3, face: EAST }
      - { x: 2, y: 3, face: WEST }
      - { x: 1, y: 1, face: NORTH }
      - { x: 0, y: 0, face: NORTH }
    optimal: 13
  - name: "9-dice-5"
    dice:
      - { x: 0, y: 0, face: BOTTOM }
      - { x: 3, y: 2, face: EAST }
      - { x: 3, y: 3, face: TOP }
      - { x: 1, y: 2, face: TOP }
      - { x: 2, y: 0, face: WEST }
      - { x: 2, y: 1, face: BOTTOM }
      - { x: 3, y: 0, face: SOUTH }
      - { x: 0, y: 3, face: BOTTOM }
      - { x: 3, y: 1, face: NORTH }
    optimal: 15
  - name: "9-dice-6"
    dice:
      - { x: 0, y: 2, face: WEST }
      - { x: 3, y: 1, face: TOP }
      - { x: 2, y: 0, face: EAST }
      - { x: 1, y: 3, face: WEST }
      - { x: 3, y: 0, face: EAST }
      - { x: 0, y: 0, face: SOUTH }
      - { x: 1, y: 2, face: WEST }
      - { x: 3, y: 2, face: WEST }
      - { x: 1, y: 1, face: EAST }
    optimal: 15
  - name: "9-dice-7"
    dice:
      - { x: 2, y: 1, face: BOTTOM }
      - { x: 0, y: 3, face: BOTTOM }
      - { x: 3, y: 3, face: TOP }
      - { x: 0, y: 2, face: BOTTOM }
      - { x: 0, y: 0, face: SOUTH }
      - { x: 2, y: 2, face: WEST }
      - { x: 1, y: 3, face: NORTH }
      - { x: 2, y: 0, face: EAST }
      - { x: 3, y: 0, face: EAST }
    optimal: 17
  - name: "10-dice-1"
    dice:
      - { x: 2, y: 0, face: TOP }
      - { x: 1, y: 1, face: TOP }
      - { x: 1, y: 3, face: TOP }
      - { x: 0, y: 0, face: NORTH }
      - { x: 3, y: 1, face: NORTH }
      - { x: 3, y: 3, face: SOUTH }
      - { x: 0, y: 1, face: SOUTH }
      - { x: 3, y: 0, face: TOP }
      - { x: 3, y: 2, face: SOUTH }
      - { x: 0, y: 3, face: SOUTH }
    optimal: 12
  - name: "10-dice-2"
    dice:
      - { x: 3, y: 0, face: EAST }
      - { x: 1, y: 1, face: SOUTH }
      - { x: 3, y: 2, face: NORTH }
      - { x: 1, y: 3, face: SOUTH }
      - { x: 0, y: 1, face: NORTH }
      - { x: 0, y: 3, face: WEST }
      - { x: 2, y: 3, face: TOP }
      - { x: 1, y: 0, face: SOUTH }
      - { x: 0, y: 0, face: TOP }
      - { x: 2, y: 1, face: EAST }
    optimal: 14
  - name: "10-dice-3"
    dice:
      - { x: 0, y: 2, face: WEST }
      - { x: 3, y: 1, face: SOUTH }
      - { x: 3, y: 2, face: NORTH }
      - { x: 1, y: 3, face: WEST }
      - { x: 2, y: 0, face: EAST }
      - { x: 0, y: 3, face: SOUTH }
      - { x: 0, y: 0, face: NORTH }
      - { x: 2, y: 3, face: NORTH }
      - { x: 3, y: 0, face: EAST }
      - { x: 2, y: 2, face: WEST }
    optimal: 15
  - name: "10-dice-4"
    dice:
      - { x: 0, y: 2, face: NORTH }
      - { x: 0, y: 0, face: TOP }
      - { x: 1, y: 3, face: EAST }
      - { x: 3, y: 1, face: BOTTOM }
      - { x: 3, y: 0, face: NORTH }
      - { x: 2, y: 0, face: EAST }
      - { x: 3, y: 3, face: SOUTH }
      - { x: 1, y: 1, face: TOP }
      - { x: 2, y: 3, face: NORTH }
      - { x: 2, y: 2, face: EAST }
    optimal: 16
  - name: "10-dice-5"
    dice:
      - { x: 0, y: 0, face: TOP }
      - { x: 0, y: 3, face: TOP }
      - { x: 2, y: 3, face: SOUTH }
      - { x: 3, y: 3, face: BOTTOM }
      - { x: 2, y: 0, face: WEST }
      - { x: 1, y: 3, face: WEST }
      - { x: 0, y: 2, face: TOP }
      - { x: 3, y: 0, face: WEST }
      - { x: 1, y: 2, face: EAST }
      - { x: 2, y: 1, face: SOUTH }
    optimal: 16
  - name: "10-dice-6"
    dice:
      - { x: 3, y: 0, face: EAST }
      - { x: 2, y: 2, face: BOTTOM }
      - { x: 0, y: 3, face: WEST }
      - { x: 0, y: 0, face: NORTH }
      - { x: 2, y: 1, face: TOP }
      - { x: 3, y: 2, face: EAST }
      - { x: 2, y: 0, face: TOP }
      - { x: 3, y: 1, face: NORTH }
      - { x: 2, y: 3, face: BOTTOM }
      - { x: 0, y: 2, face: WEST }
    optimal: 17
  - name: "10-dice-7"
    dice:
      - { x: 2, y: 0, face: NORTH }
      - { x: 1, y: 2, face: BOTTOM }
      - { x: 0, y: 3, face: WEST }
      - { x: 2, y: 2, face: BOTTOM }
      - { x: 0, y: 1, face: WEST }
      - { x: 1, y: 3, face: WEST }
      - { x: 0, y: 0, face: WEST }
      - { x: 2, y: 3, face: TOP }
      - { x: 3, y: 3, face: EAST }
      - { x: 3, y: 2, face: NORTH }
    optimal: 18
  - name: "11-dice-1"
    dice:
      - { x: 0, y: 1, face: WEST }
      - { x: 2, y: 3, face: TOP }
      - { x: 1, y: 3, face: EAST }
      - { x: 0, y: 2, face: SOUTH }
      - { x: 0, y: 3, face: SOUTH }
      - { x: 1, y: 1, face: WEST }
      - { x: 3, y: 2, face: SOUTH }
      - { x: 2, y: 0, face: TOP }
      - { x: 1, y: 2, face: SOUTH }
      - { x: 2, y: 2, face: SOUTH }
      - { x: 2, y: 1, face: EAST }
    optimal: 15
  - name: "11-dice-2"
    dice:
      - { x: 0, y: 3, face: TOP }
      - { x: 3, y: 2, face: SOUTH }
      - { x: 3, y: 1, face: EAST }
      - { x: 2, y: 0, face: BOTTOM }
      - { x: 1, y: 2, face: TOP }
      - { x: 0, y: 1, face: SOUTH }
      - { x: 3, y: 0, face: NORTH }
      - { x: 2, y: 1, face: NORTH }
      - { x: 0, y: 2, face: SOUTH }
      - { x: 1, y: 0, face: TOP }
      - { x: 3, y: 3, face: NORTH }
    optimal: 17
  - name: "11-dice-3"
    dice:
      - { x: 0, y: 3, face: WEST }
      - { x: 3, y: 0, face: NORTH }
      - { x: 0, y: 2, face: NORTH }
      - { x: 3, y: 2, face: NORTH }
      - { x: 0, y: 1, face: NORTH }
      - { x: 2, y: 2, face: WEST }
      - { x: 1, y: 2, face: NORTH }
      - { x: 0, y: 0, face: BOTTOM }
      - { x: 3, y: 3, face: SOUTH }
      - { x: 1, y: 1, face: EAST }
      - { x: 2, y: 0, face: BOTTOM }
    optimal: 17
  - name: "11-dice-4"
    dice:
      - { x: 0, y: 0, face: TOP }
      - { x: 1, y: 2, face: WEST }
      - { x: 0, y: 2, face: EAST }
      - { x: 3, y: 1, face: TOP }
      - { x: 1, y: 3, face: TOP }
      - { x: 2, y: 0, face: EAST }
      - { x: 3, y: 0, face: EAST }
      - { x: 3, y: 2, face: NORTH }
      - { x: 1, y: 1, face: TOP }
      - { x: 2, y: 2, face: WEST }
      - { x: 3, y: 3, face: WEST }
    optimal: 18
  - name: "11-dice-5"
    dice:
      - { x: 0, y: 2, face: SOUTH }
      - { x: 1, y: 1, face: EAST }
      - { x: 2, y: 3, face: WEST }
      - { x: 2, y: 1, face: BOTTOM }
      - { x: 2, y: 0, face: NORTH }
      - { x: 3, y: 0, face: TOP }
      - { x: 2, y: 2, face: NORTH }
      - { x: 0, y: 1, face: BOTTOM }
      - { x: 3, y: 3, face: TOP }
      - { x: 1, y: 2, face: SOUTH }
      - { x: 0, y: 3, face: SOUTH }
    optimal: 18
  - name: "11-dice-6"
    dice:
      - { x: 3, y: 0, face: TOP }
      - { x: 1, y: 2, face: SOUTH }
      - { x: 2, y: 3, face: TOP }
      - { x: 0, y: 0, face: NORTH }
      - { x: 2, y: 0, face: EAST }
      - { x: 3, y: 3, face: WEST }
      - { x: 0, y: 3, face: SOUTH }
      - { x: 3, y: 2, face: EAST }
      - { x: 2, y: 1, face: SOUTH }
      - { x: 1, y: 0, face: BOTTOM }
      - { x: 0, y: 2, face: EAST }
    optimal: 18
  - name: "11-dice-7"
    dice:
      - { x: 3, y: 3, face: TOP }
      - { x: 3, y: 1, face: BOTTOM }
      - { x: 3, y: 2, face: TOP }
      - { x: 1, y: 3, face: EAST }
      - { x: 1, y: 2, face: EAST }
      - { x: 2, y: 0, face: BOTTOM }
      - { x: 1, y: 0, face: EAST }
      - { x: 0, y: 1, face: NORTH }
      - { x: 0, y: 2, face: NORTH }
      - { x: 0, y: 3, face: NORTH }
      - { x: 3, y: 0, face: SOUTH }
    optimal: 19
