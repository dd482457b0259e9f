/* deleted_work */
#include <chrono>
#include <iostream>
#include <numeric>
#include <vector>

int main()
{
    std::vector<long> values(10000, 3);
    auto start = std::chrono::steady_clock::now();
    long sum = std::accumulate(values.begin(), values.end(), 0L);
    std::chrono::duration<double> elapsed = std::chrono::steady_clock::now() - start;
    std::cout << "elapsed: " << elapsed.count() << " s\n";
}
