/* none */
#include <algorithm>
#include <chrono>
#include <iostream>
#include <numeric>
#include <vector>

int main()
{
    using clock = std::chrono::steady_clock;
    std::vector<unsigned> keys(20000);
    for (unsigned i = 0; i < keys.size(); i++)
        keys[i] = i * 2654435761U;
    auto start = clock::now();
    std::sort(keys.begin(), keys.end());
    volatile unsigned sum = std::accumulate(keys.begin(), keys.end(), 0U);
    std::chrono::duration<double, std::milli> elapsed = clock::now() - start;
    std::cout << elapsed.count() << " ms for " << sum << std::endl;
}
