<?php
// The CPU time of one page of a recorded game, parse included, as the best of five loads.
//
//     php benches/page.php INTERPRETER PRESET GAMES.jsonl PLY
//
// INTERPRETER is the folder of the PHP interpreter of GAME Code. The game is the first of the file,
// and each of its moves up to that ply must be told by its two squares.

declare(strict_types=1);

namespace Courier;

[, $interpreter, $presetFile, $games, $ply] = $argv;
require "$interpreter/src/load.php";

function cpuMilliseconds(): float
{
    $usage = getrusage();
    return ($usage['ru_utime.tv_sec'] + $usage['ru_stime.tv_sec']) * 1e3
        + ($usage['ru_utime.tv_usec'] + $usage['ru_stime.tv_usec']) / 1e3;
}

$preset = new Preset(file_get_contents($presetFile));
$plies = array_slice(json_decode(file($games)[0], true)['plies'], 0, (int) $ply);
$log = array_map(fn (array $ply) => explode(',', $ply['played'])[0], $plies);
$best = INF;
for ($round = 0; $round < 5; $round++) {
    $start = cpuMilliseconds();
    $page = (new Host($preset, Readings::parse('default')))->load($log);
    $best = min($best, cpuMilliseconds() - $start);
}
printf("ply %d: %.0f ms, %s\n", count($log), $best, $page->result);
