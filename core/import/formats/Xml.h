#pragma once

#include "core/support/Progress.h"

#include <functional>
#include <string_view>

namespace tickmark::importing {

/// An element's name and attributes, valid during the call that receives it. Names are matched without
/// prefix.
class XmlElement
{
public:
    XmlElement(std::string_view qualifiedName, const char** attributes);

    [[nodiscard]] std::string_view name() const { return m_name; }
    [[nodiscard]] std::string_view qualifiedName() const { return m_qualifiedName; }
    /// Empty where it is absent.
    [[nodiscard]] std::string_view attribute(std::string_view name) const;
    /// For an attribute of XML Schema's boolean type.
    [[nodiscard]] bool isTrue(std::string_view name) const
    {
        return attribute(name) == "true" || attribute(name) == "1";
    }

private:
    std::string_view m_qualifiedName;
    std::string_view m_name;
    const char** m_attributes;
};

/// What to do with each part of a document. Any may be left empty.
struct XmlHandlers
{
    std::function<void(const XmlElement&)> start;
    std::function<Result<void>(std::string_view name)> end;
    std::function<void(std::string_view)> text;
};

/// Gives a document's next bytes, or none at its end.
using XmlChunks = std::function<Result<std::string_view>()>;

/// Nothing outside the document is ever read, and one that declares entities or nests too deeply is refused.
/// A null `encoding` leaves it to the document.
Result<void> parseXml(const XmlChunks& chunks, const XmlHandlers& handlers, Progress progress,
                      const char* encoding = nullptr);

[[nodiscard]] std::string_view withoutPrefix(std::string_view name);
[[nodiscard]] inline QString toText(std::string_view utf8)
{
    return QString::fromUtf8(utf8.data(), qsizetype(utf8.size()));
}

} // namespace tickmark::importing
