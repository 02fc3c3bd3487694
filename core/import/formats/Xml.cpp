#include "core/import/formats/Xml.h"

#include "core/import/Limits.h"
#include "core/support/Text.h"

#include <expat.h>

#include <memory>

namespace tickmark::importing {
namespace {

struct Parsing
{
    XML_Parser parser;
    const XmlHandlers& handlers;
    int depth = 0;
    std::optional<Error> error;

    void stop(Error cause)
    {
        error = std::move(cause);
        XML_StopParser(parser, XML_FALSE);
    }
};

void onStart(void* data, const char* name, const char** attributes)
{
    auto& parsing = *static_cast<Parsing*>(data);
    if (++parsing.depth > limits::xmlDepth)
        parsing.stop({{},
                      tr("The XML is nested deeper than the limit of %1.").arg(limits::xmlDepth),
                      tr("Export the file again.")});
    else if (parsing.handlers.start)
        parsing.handlers.start({name, attributes});
}

void onEnd(void* data, const char* name)
{
    auto& parsing = *static_cast<Parsing*>(data);
    --parsing.depth;
    if (!parsing.handlers.end || parsing.error)
        return;
    if (const Result<void> outcome = parsing.handlers.end(withoutPrefix(name)); !outcome)
        parsing.stop(outcome.error());
}

void onText(void* data, const char* text, int size)
{
    if (const auto& parsing = *static_cast<Parsing*>(data); parsing.handlers.text)
        parsing.handlers.text({text, size_t(size)});
}

void onEntity(void* data, const char*, int, const char*, int, const char*, const char*, const char*,
              const char*)
{
    static_cast<Parsing*>(data)->stop({{},
                                       tr("The XML declares entities, which are never read."),
                                       tr("Export the file again without them.")});
}

} // namespace

std::string_view withoutPrefix(std::string_view name)
{
    for (size_t at = 0; at < name.size(); ++at) {
        if (name[at] == ':')
            return name.substr(at + 1);
    }
    return name;
}

XmlElement::XmlElement(std::string_view qualifiedName, const char** attributes)
    : m_qualifiedName(qualifiedName), m_name(withoutPrefix(qualifiedName)), m_attributes(attributes)
{
}

std::string_view XmlElement::attribute(std::string_view name) const
{
    for (const char** pair = m_attributes; *pair; pair += 2) {
        if (withoutPrefix(pair[0]) == name)
            return pair[1];
    }
    return {};
}

Result<void> parseXml(const XmlChunks& chunks, const XmlHandlers& handlers, Progress progress,
                      const char* encoding)
{
    const std::unique_ptr<XML_ParserStruct, decltype(&XML_ParserFree)> parser(XML_ParserCreate(encoding),
                                                                              XML_ParserFree);
    if (!parser)
        throw std::bad_alloc();
    Parsing parsing{parser.get(), handlers};
    XML_SetUserData(parser.get(), &parsing);
    XML_SetElementHandler(parser.get(), onStart, onEnd);
    XML_SetCharacterDataHandler(parser.get(), onText);
    XML_SetEntityDeclHandler(parser.get(), onEntity);
    XML_UseForeignDTD(parser.get(), XML_TRUE); // so that XHTML's &nbsp; is passed over; no DTD is fetched
    for (bool isLast = false; !isLast;) {
        TRY(progress.check());
        TRY_ASSIGN(const std::string_view chunk, chunks());
        isLast = chunk.empty();
        if (XML_Parse(parser.get(), chunk.data(), int(chunk.size()), isLast) != XML_STATUS_OK)
            return parsing.error.value_or(Error{tr("line %1").arg(XML_GetCurrentLineNumber(parser.get())),
                                                tr("The XML is damaged or cut short: %1.")
                                                    .arg(XML_ErrorString(XML_GetErrorCode(parser.get()))),
                                                tr("Download or export the file again.")});
    }
    return {};
}

} // namespace tickmark::importing
