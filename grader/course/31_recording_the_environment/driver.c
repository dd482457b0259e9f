#include "grader/runtime/runtime.h"
#include "protocol.h"

#include <string.h>

static const struct host *host;
static struct answer *answer;
static FILE *out;

int __real_fclose(FILE *stream);

PROGRAM_API int __wrap_fclose(FILE *stream)
{
    if (stream != out)
        return __real_fclose(stream);
    answer->closed_out = true;
    return 0;
}

static const char *read_file(const char *path)
{
    static const char *const paths[FILE_COUNT] = {CPUINFO_PATH, KERNEL_PATH,   GOVERNOR_PATH,
                                                  SMT_PATH,     NO_TURBO_PATH, BOOST_PATH};
    for (size_t i = 0; i < FILE_COUNT; i++)
        if (strcmp(path, paths[i]) == 0 && host->files[i].exists)
            return host->files[i].text;
    return NULL;
}

void driver_run(unsigned entry, const void *input, void *output)
{
    (void)entry;
    for (size_t i = 0; i < HOST_COUNT; i++) {
        host = (const struct host *)input + i;
        answer = (struct answer *)output + i;
        out = fmemopen(answer->record, RECORD_LIMIT, "w");
        if (!out)
            return;
        runtime_progress((uint32_t)i);
        record_environment(read_file, host->flags, host->seed, out);
        __real_fclose(out);
    }
}
