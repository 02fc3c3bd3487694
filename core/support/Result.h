#pragma once

#include "core/support/Setting.h"

#include <QString>

#include <optional>
#include <utility>
#include <variant>

namespace tickmark {

/// An expected failure: where it happened, what is wrong, and what the user can do about it.
struct Error
{
    QString place;                   ///< Such as "accounts.csv, line 12". May be empty.
    QString problem;                 ///< A whole sentence.
    QString remedy;                  ///< A whole sentence. May be empty.
    Setting setting = Setting::None; ///< What the remedy asks for, if anything.
    bool isCancellation = false;

    [[nodiscard]] static Error cancelled();
    /// The same error, with `outer` put before its place.
    [[nodiscard]] Error within(const QString& outer) const;
    [[nodiscard]] QString message() const;
};

template <typename T>
class [[nodiscard]] Result
{
public:
    template <typename U = T>
    requires std::is_convertible_v<U, T> Result(U&& value)
        : m_state(std::in_place_index<0>, std::forward<U>(value))
    {
    }
    Result(Error error) : m_state(std::in_place_index<1>, std::move(error)) {}

    explicit operator bool() const { return m_state.index() == 0; }
    T& operator*() & { return std::get<0>(m_state); }
    const T& operator*() const& { return std::get<0>(m_state); }
    T operator*() && { return std::get<0>(std::move(m_state)); }
    T* operator->() { return &std::get<0>(m_state); }
    const T* operator->() const { return &std::get<0>(m_state); }
    [[nodiscard]] const Error& error() const { return std::get<1>(m_state); }

private:
    std::variant<T, Error> m_state;
};

/// `return {};` reports success.
template <>
class [[nodiscard]] Result<void>
{
public:
    Result() = default;
    Result(Error error) : m_error(std::move(error)) {}

    explicit operator bool() const { return !m_error; }
    [[nodiscard]] const Error& error() const { return m_error.value(); }

private:
    std::optional<Error> m_error;
};

/// The exception being handled, as an error.
[[nodiscard]] Error currentExceptionAsError();

/// Calls a function that returns a Result, so that running out of memory fails one job and not the program.
template <typename Function>
auto exceptionsAsErrors(Function&& function) -> decltype(function())
{
    try {
        return function();
    } catch (...) {
        return currentExceptionAsError();
    }
}

} // namespace tickmark

#define TICKMARK_JOIN_NOW(a, b) a##b
#define TICKMARK_JOIN(a, b) TICKMARK_JOIN_NOW(a, b)

/// Returns the error of a failed Result from the calling function.
#define TRY(...)                                                                                             \
    do {                                                                                                     \
        if (const auto TICKMARK_JOIN(outcome, __LINE__) = (__VA_ARGS__); !TICKMARK_JOIN(outcome, __LINE__))  \
            return TICKMARK_JOIN(outcome, __LINE__).error();                                                 \
    } while (false)

/// `TRY_ASSIGN(const auto rows, readRows());` takes the value or returns the error. Several statements: brace
/// it.
#define TRY_ASSIGN(target, ...)                                                                              \
    auto TICKMARK_JOIN(outcome, __LINE__) = (__VA_ARGS__);                                                   \
    if (!TICKMARK_JOIN(outcome, __LINE__))                                                                   \
        return TICKMARK_JOIN(outcome, __LINE__).error();                                                     \
    target = std::move(*TICKMARK_JOIN(outcome, __LINE__))
