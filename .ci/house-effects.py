"""Writes what the house rule does into each played move of recorded Alice or pincer games.

    python3 .ci/house-effects.py alice|pincer < GAMES.jsonl

The records leave that out, but the referee of the PHP interpreter follows the board by the moves
alone. It cannot pick a promotion that leaves its square empty, so a game is cut short there.
"""
import json
import sys

Square = tuple[int, int]
Board = dict[Square, str]
# An empty label clears the square.
Changes = dict[Square, str]


def alice(board: Board, to: Square) -> Changes:
    mirror = (to[0] + (10 if to[0] < 8 else -10), to[1])
    return {to: "", mirror: board[to]}


def pincer(board: Board, to: Square) -> Changes:
    if board[to] not in "Pp":
        return {}
    friends = {place for place, label in board.items() if label.isupper() == board[to].isupper()}
    steps = [(1, 0), (-1, 0), (0, 1), (0, -1)]
    lines = [[(to[0] + x * n, to[1] + y * n) for n in (1, 2)] for x, y in steps]
    return {prey: "" for prey, anvil in lines if prey in board and prey not in friends and anvil in friends}


def square(name: str) -> Square:
    return ord(name[0]) - ord("a"), int(name[1:])


rule = {"alice": alice, "pincer": pincer}[sys.argv[1]]
for text in sys.stdin:
    game = json.loads(text)
    ranks = {1: "RNBQKBNR", 2: "P" * 8, 7: "p" * 8, 8: "rnbqkbnr"}
    board = {(file, rank): label for rank, row in ranks.items() for file, label in enumerate(row)}
    for number, ply in enumerate(game["plies"]):
        if ply["played"] is None:
            break
        if "=" in ply["played"]:
            game.update(result="ongoing", plies=game["plies"][:number] + [ply | {"played": None}])
            break
        start, to = map(square, ply["played"].split("-"))
        board[to] = board.pop(start)
        for (file, rank), label in rule(board, to).items():
            ply["played"] += f",{label + '@' if label else 'x'}{chr(ord('a') + file)}{rank}"
            board[file, rank] = label
        board = {place: label for place, label in board.items() if label}
    print(json.dumps(game))
