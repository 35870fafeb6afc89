# referee cases generate --dice 2-4 --iron 0 --count 30 --seed 1 --rolls 2-12
format: 1
cases:
  - name: "2-dice-01"
    dice:
      - { x: 3, y: 3, face: EAST }
      - { x: 3, y: 2, face: TOP }
    optimal: 4
  - name: "2-dice-02"
    dice:
      - { x: 0, y: 1, face: SOUTH }
      - { x: 2, y: 0, face: EAST }
    optimal: 4
  - name: "2-dice-03"
    dice:
      - { x: 3, y: 2, face: TOP }
      - { x: 3, y: 1, face: WEST }
    optimal: 4
  - name: "2-dice-04"
    dice:
      - { x: 1, y: 1, face: TOP }
      - { x: 0, y: 3, face: TOP }
    optimal: 4
  - name: "2-dice-05"
    dice:
      - { x: 0, y: 1, face: SOUTH }
      - { x: 1, y: 0, face: SOUTH }
    optimal: 5
  - name: "2-dice-06"
    dice:
      - { x: 3, y: 1, face: NORTH }
      - { x: 3, y: 3, face: EAST }
    optimal: 5
  - name: "2-dice-07"
    dice:
      - { x: 2, y: 1, face: EAST }
      - { x: 1, y: 0, face: WEST }
    optimal: 5
  - name: "2-dice-08"
    dice:
      - { x: 1, y: 0, face: BOTTOM }
      - { x: 3, y: 1, face: WEST }
    optimal: 6
  - name: "2-dice-09"
    dice:
      - { x: 0, y: 2, face: BOTTOM }
      - { x: 1, y: 0, face: SOUTH }
    optimal: 6
  - name: "2-dice-10"
    dice:
      - { x: 2, y: 3, face: SOUTH }
      - { x: 3, y: 0, face: EAST }
    optimal: 7
  - name: "3-dice-01"
    dice:
      - { x: 1, y: 1, face: BOTTOM }
      - { x: 2, y: 2, face: NORTH }
      - { x: 1, y: 3, face: TOP }
    optimal: 4
  - name: "3-dice-02"
    dice:
      - { x: 2, y: 1, face: NORTH }
      - { x: 1, y: 2, face: SOUTH }
      - { x: 3, y: 1, face: TOP }
    optimal: 5
  - name: "3-dice-03"
    dice:
      - { x: 3, y: 2, face: SOUTH }
      - { x: 1, y: 1, face: WEST }
      - { x: 0, y: 0, face: WEST }
    optimal: 6
  - name: "3-dice-04"
    dice:
      - { x: 0, y: 1, face: WEST }
      - { x: 1, y: 1, face: EAST }
      - { x: 0, y: 2, face: EAST }
    optimal: 6
  - name: "3-dice-05"
    dice:
      - { x: 2, y: 0, face: TOP }
      - { x: 2, y: 1, face: BOTTOM }
      - { x: 0, y: 1, face: TOP }
    optimal: 6
  - name: "3-dice-06"
    dice:
      - { x: 0, y: 3, face: SOUTH }
      - { x: 3, y: 2, face: SOUTH }
      - { x: 3, y: 1, face: TOP }
    optimal: 7
  - name: "3-dice-07"
    dice:
      - { x: 2, y: 3, face: EAST }
      - { x: 3, y: 2, face: TOP }
      - { x: 1, y: 3, face: BOTTOM }
    optimal: 8
  - name: "3-dice-08"
    dice:
      - { x: 3, y: 3, face: BOTTOM }
      - { x: 1, y: 1, face: SOUTH }
      - { x: 3, y: 0, face: BOTTOM }
    optimal: 9
  - name: "3-dice-09"
    dice:
      - { x: 1, y: 3, face: EAST }
      - { x: 3, y: 0, face: TOP }
      - { x: 2, y: 2, face: TOP }
    optimal: 9
  - name: "3-dice-10"
    dice:
      - { x: 1, y: 0, face: EAST }
      - { x: 3, y: 2, face: TOP }
      - { x: 3, y: 0, face: SOUTH }
    optimal: 10
  - name: "4-dice-01"
    dice:
      - { x: 0, y: 0, face: WEST }
      - { x: 2, y: 0, face: EAST }
      - { x: 2, y: 2, face: TOP }
      - { x: 0, y: 1, face: BOTTOM }
    optimal: 5
  - name: "4-dice-02"
    dice:
      - { x: 3, y: 1, face: BOTTOM }
      - { x: 0, y: 1, face: WEST }
      - { x: 0, y: 0, face: NORTH }
      - { x: 1, y: 0, face: TOP }
    optimal: 5
  - name: "4-dice-03"
    dice:
      - { x: 0, y: 0, face: NORTH }
      - { x: 0, y: 1, face: TOP }
      - { x: 2, y: 1, face: EAST }
      - { x: 2, y: 2, face: TOP }
    optimal: 7
  - name: "4-dice-04"
    dice:
      - { x: 0, y: 0, face: NORTH }
      - { x: 3, y: 2, face: NORTH }
      - { x: 1, y: 3, face: WEST }
      - { x: 2, y: 2, face: TOP }
    optimal: 7
  - name: "4-dice-05"
    dice:
      - { x: 2, y: 2, face: EAST }
      - { x: 1, y: 0, face: SOUTH }
      - { x: 0, y: 3, face: TOP }
      - { x: 1, y: 1, face: TOP }
    optimal: 8
  - name: "4-dice-06"
    dice:
      - { x: 3, y: 0, face: NORTH }
      - { x: 0, y: 1, face: BOTTOM }
      - { x: 1, y: 1, face: TOP }
      - { x: 2, y: 2, face: TOP }
    optimal: 8
  - name: "4-dice-07"
    dice:
      - { x: 3, y: 2, face: SOUTH }
      - { x: 2, y: 1, face: TOP }
      - { x: 2, y: 0, face: NORTH }
      - { x: 1, y: 0, face: EAST }
    optimal: 8
  - name: "4-dice-08"
    dice:
      - { x: 2, y: 0, face: SOUTH }
      - { x: 3, y: 3, face: TOP }
      - { x: 2, y: 2, face: TOP }
      - { x: 0, y: 3, face: WEST }
    optimal: 9
  - name: "4-dice-09"
    dice:
      - { x: 0, y: 1, face: BOTTOM }
      - { x: 1, y: 2, face: SOUTH }
      - { x: 2, y: 3, face: EAST }
      - { x: 3, y: 2, face: TOP }
    optimal: 9
  - name: "4-dice-10"
    dice:
      - { x: 1, y: 3, face: NORTH }
      - { x: 3, y: 0, face: EAST }
      - { x: 0, y: 0, face: TOP }
      - { x: 0, y: 1, face: EAST }
    optimal: 10
