"""The largest sum of a run of one or more neighbouring numbers."""

input()
numbers = [int(word) for word in input().split()]
best = ending_here = numbers[0]
for number in numbers[1:]:
    ending_here = max(number, ending_here + number)
    best = max(best, ending_here)
print(best)
