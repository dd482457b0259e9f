/* printing */
#include "../common.h"

int main(void)
{
    int64_t total = 0;
    for (int i = 0; i < 30; i++) {
        int64_t start = now_ns();
        work(5000);
        if (i % 10 == 0)
            fputc('.', stderr);
        total += now_ns() - start;
    }
    printf("\nmean %.1f us\n", total / 30e3);
}
