"""Wrong: it never lets a run go on past two negative numbers in a row."""

input()
numbers = [int(word) for word in input().split()]
best = ending_here = last = numbers[0]
for number in numbers[1:]:
    ending_here = number if last < 0 and number < 0 else max(number, ending_here + number)
    best, last = max(best, ending_here), number
print(best)
