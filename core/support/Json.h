#pragma once

#include "core/support/Missing.h"

#include <QJsonArray>
#include <QStringList>

#include <functional>
#include <vector>

namespace tickmark {

template <typename Range, typename Write>
QJsonArray arrayOf(const Range& values, const Write& write)
{
    QJsonArray array;
    for (const auto& value : values)
        array << write(value);
    return array;
}

template <typename Read>
auto listOf(const QJsonValue& array, const Read& read)
{
    std::vector<decltype(read(array))> values;
    for (const auto& value : array.toArray())
        values.push_back(read(value));
    return values;
}

/// JSON writes a missing figure as null.
inline QJsonArray numbersJson(const std::vector<double>& numbers)
{
    return arrayOf(numbers, std::identity());
}

inline std::vector<double> readNumbers(const QJsonValue& json)
{
    return listOf(json, [](const QJsonValue& each) { return each.toDouble(missing); });
}

inline QStringList readTexts(const QJsonValue& json)
{
    return json.toVariant().toStringList();
}

} // namespace tickmark
