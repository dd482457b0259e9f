#include "grader/checks/driver.h"
#include "protocol.h"

DRIVE_CASES(HOST_COUNT, struct host, struct answer)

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
        if (strcmp(path, paths[i]) == 0 && asked->files[i].exists)
            return asked->files[i].text;
    return NULL;
}

static void ask(void)
{
    out = fmemopen(answer->record, RECORD_LIMIT, "w");
    if (!out)
        return;
    record_environment(read_file, asked->flags, asked->seed, out);
    __real_fclose(out);
}
