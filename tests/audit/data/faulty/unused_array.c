/* deleted_work */
#include "../common.h"

int main(void)
{
    int squares[5000];
    clock_t start = clock();
    for (int i = 0; i < 5000; i++)
        squares[i] = i * i;
    double deleted = (double)(clock() - start) / CLOCKS_PER_SEC;
    start = clock();
    work(500000);
    double real = (double)(clock() - start) / CLOCKS_PER_SEC;
    printf("squares: %f s\nhashes: %f s\nratio: %.3f\n", deleted, real, deleted / real);
}
