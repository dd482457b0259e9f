/* Prepares a source for the probe, which must know when a variable is made without a value.
 *
 * Neither compiler tells its checks of that, so a second declarator is added that does, on the same
 * line. `double sum;` becomes `double sum, *unset_7 = __declared_unset(&sum, sizeof sum, "sum");`,
 * which is valid wherever the first was, a `for` included. Since its address is taken, the variable
 * also lives in memory, where each use of it is checked. The source is not preprocessed, so a
 * declaration inside a macro is passed over, as is any that has brackets round a name. */
#ifndef GRADER_SANDBOX_DECLARATIONS_H
#define GRADER_SANDBOX_DECLARATIONS_H

#include "grader/base/base.h"

struct declarations {
    struct text marked; /* the new source, which the caller frees */
    /* A store to a bit-field loads its neighbours, so the probe must not look for unset memory. */
    bool has_bit_field;
    /* A struct is declared without a value and then read member by member. No compiler warns of
     * every member that is missed, and the optimised program does not check them. */
    bool has_unset_struct;
    /* Any variable is, and is not first handed by its address to a function that would set it. */
    bool has_unset_variable;
};

struct declarations declarations_mark(const char *source);

#endif
