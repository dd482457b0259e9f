/* Exercise 31: Recording the environment. The comments are the rules you are graded on.
 *
 * Your code is C17, and runs in a sandbox. It may print and allocate. It may not open files, exec
 * or start threads. A crash, a memory error or an endless loop costs the checks that needed that
 * run. Read the machine's files through the function that you are given. */
#ifndef EX31_H
#define EX31_H

#include <stdint.h>
#include <stdio.h>

#define CPUINFO_PATH "/proc/cpuinfo"
#define KERNEL_PATH "/proc/sys/kernel/osrelease"
#define GOVERNOR_PATH "/sys/devices/system/cpu/cpu0/cpufreq/scaling_governor"
#define SMT_PATH "/sys/devices/system/cpu/smt/active"
#define NO_TURBO_PATH "/sys/devices/system/cpu/intel_pstate/no_turbo"
#define BOOST_PATH "/sys/devices/system/cpu/cpufreq/boost"

/* Returns the whole text of one of those files, or NULL if this machine lacks it. The text stays
 * valid until record_environment returns, and you do not free it. Its lines are under 2,000 bytes
 * long, and the last may lack its newline. */
typedef const char *(*read_fn)(const char *path);

/* Writes one line "key: value" to out for each of these keys, in any order, and leaves out open.
 * Lines with other keys are ignored, and so are blanks around a value.
 *
 *     cpu       what follows the first colon on the first line of CPUINFO_PATH that starts with
 *               "model name"
 *     kernel    the first line of KERNEL_PATH, which is the version of Linux
 *     governor  the first line of GOVERNOR_PATH
 *     smt       "on" if the first line of SMT_PATH is 1, "off" if it is 0
 *     turbo     "off" if the first line of NO_TURBO_PATH is 1, "on" if it is 0; failing that,
 *               "on" if the first line of BOOST_PATH is 1, "off" if it is 0
 *     flags     compiler_flags in full; they are one line, and never empty
 *     seed      the seed in decimal, every digit
 *
 * Whenever these rules give no value, or one that is empty without its blanks, the value is
 * "unknown". */
void record_environment(read_fn read_file, const char *compiler_flags, uint64_t seed, FILE *out);

#endif
