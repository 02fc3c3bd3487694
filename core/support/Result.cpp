#include "core/support/Result.h"

#include "core/support/Text.h"

#include <new>

namespace tickmark {

Error Error::cancelled()
{
    return {.problem = tr("Cancelled."), .isCancellation = true};
}

Error Error::within(const QString& outer) const
{
    Error error = *this;
    error.place = place.isEmpty() ? outer : outer + ", " + place;
    return error;
}

QString Error::message() const
{
    const QString text = remedy.isEmpty() ? problem : problem + ' ' + remedy;
    return place.isEmpty() ? text : place + ": " + text;
}

Error currentExceptionAsError()
{
    try {
        throw;
    } catch (const std::bad_alloc&) {
        return {.problem = tr("There is not enough memory."),
                .remedy = tr("Close other programs, or use fewer rows or indicators.")};
    } catch (const std::exception& exception) {
        return {.problem = tr("An internal error stopped the work: %1.").arg(exception.what())};
    }
}

} // namespace tickmark
