#include <benchmark/benchmark.h>

extern "C" {
#include "tests/bench/peers/kernels.h"
}

static void empty(benchmark::State &state)
{
    for (auto _ : state)
        benchmark::DoNotOptimize(0);
}
BENCHMARK(empty);

static void call(benchmark::State &state)
{
    for (auto _ : state)
        benchmark::DoNotOptimize(kernel_call());
}
BENCHMARK(call);

static void checksum(benchmark::State &state)
{
    for (auto _ : state)
        benchmark::DoNotOptimize(kernel_checksum());
}
BENCHMARK(checksum);

static void walk(benchmark::State &state)
{
    for (auto _ : state)
        benchmark::DoNotOptimize(kernel_walk());
}
BENCHMARK(walk)->Name("twins/a");
BENCHMARK(walk)->Name("twins/b");

BENCHMARK_MAIN();
