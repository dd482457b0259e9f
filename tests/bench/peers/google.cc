#include <benchmark/benchmark.h>
#include <string>

extern "C" {
#include "tests/bench/peers/kernels.h"
}

static void empty(benchmark::State &state)
{
    for (auto _ : state)
        benchmark::DoNotOptimize(0);
}
BENCHMARK(empty)->Name("empty/edited");

static void time_kernel(benchmark::State &state, uint64_t (*run)(void))
{
    for (auto _ : state)
        benchmark::DoNotOptimize(run());
}

static void add(const kernel &item, const char *ending)
{
    benchmark::RegisterBenchmark((std::string(item.name) + ending).c_str(), time_kernel, item.run);
}

int main(int argc, char **argv)
{
    for (int i = 0; i < KERNEL_COUNT; i++) {
        add(original_kernels[i], "/original");
        add(edited_kernels[i], "/edited");
    }
    benchmark::Initialize(&argc, argv);
    benchmark::RunSpecifiedBenchmarks();
}
