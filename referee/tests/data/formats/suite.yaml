format: 1
weight: 2.5
hidden: true
time_limit: 5s
cases:
  - name: two-dice
    dice:
      - { x: 0, y: 0, face: WEST }
      - { x: 2, y: 0, face: TOP }
    optimal: 1
  - name: start-on-iron
    dice:
      - { x: 1, y: 0, face: IRON }
      - { x: 0, y: 0, face: TOP }
      - { x: 3, y: 0, face: TOP }
