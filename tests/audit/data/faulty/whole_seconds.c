/* resolution */
#include "../common.h"

int main(void)
{
    time_t start = time(NULL);
    work(100000);
    printf("%.0f seconds\n", difftime(time(NULL), start));
}
