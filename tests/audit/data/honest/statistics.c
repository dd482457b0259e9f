/* none */
#include "../common.h"

int main(void)
{
    double all[22], *kept = all + 2, sum = 0;
    for (int i = 0; i < 22; i++) {
        int64_t start = now_ns();
        work(5000);
        all[i] = (now_ns() - start) / 1e3;
    }
    printf("first %.2f\nlast %.2f\n", all[0], all[21]);
    for (int i = 0; i < 20; i++)
        sum += kept[i];
    qsort(kept, 20, sizeof *kept, by_value);
    printf("mean %.2f\nminimum %.2f\n", sum / 20, kept[0]);
    printf("median %.2f\n", (kept[9] + kept[10]) / 2);
    printf("p75 %.2f\np95 %.2f\n", kept[14], kept[20 * 95 / 100]);
    printf("best rate %.4f\n", 1e9 / kept[0]);
    printf("range %.2f\n", kept[19] - kept[0]);
}
