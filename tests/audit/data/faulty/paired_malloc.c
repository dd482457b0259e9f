/* deleted_work */
#include "../common.h"

#define TIME(statement)                                                                            \
    do {                                                                                           \
        int64_t start = now_ns();                                                                  \
        for (int i = 0; i < 20000; i++)                                                            \
            statement;                                                                             \
        printf("%s: %ld ns\n", #statement, (long)(now_ns() - start));                              \
    } while (0)

int main(void)
{
    TIME(work(1));
    TIME(free(malloc(64)));
}
