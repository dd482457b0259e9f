/* none */
#include <benchmark/benchmark.h>

static void multiply(benchmark::State &state)
{
    unsigned long key = 12345;
    for (auto _ : state) {
        key = (key ^ (key >> 29)) * 0xbf58476d1ce4e5b9;
        benchmark::DoNotOptimize(key);
    }
}
BENCHMARK(multiply);
BENCHMARK_MAIN();
