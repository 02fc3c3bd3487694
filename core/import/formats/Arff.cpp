#include "core/import/formats/Arff.h"

#include "core/import/formats/Delimited.h"
#include "core/support/Text.h"

#include <charconv>

namespace tickmark::importing {
namespace {

struct Attribute
{
    std::string name;
    bool isNumeric = false;
    std::string zero; ///< What a sparse row means by leaving it out.
};

/// Takes a keyword, in any letter case, from the start of `line`.
bool takeKeyword(std::string_view& line, std::string_view keyword)
{
    if (line.size() < keyword.size() || qstrnicmp(line.data(), keyword.data(), keyword.size()) != 0)
        return false;
    line = trimmed(line.substr(keyword.size()));
    return true;
}

/// Takes a value, quoted either way or ending at one of `stops`, and the stop after it.
std::string takeValue(std::string_view& line, std::string_view stops)
{
    line = trimmed(line);
    std::string value;
    size_t at = 0;
    if (line.starts_with('\'') || line.starts_with('"')) {
        for (at = 1; at < line.size() && line[at] != line.front(); ++at) {
            const bool isEscaped = line[at] == '\\' && at + 1 < line.size();
            at += isEscaped;
            const size_t control =
                isEscaped ? std::string_view("nrt").find(line[at]) : std::string_view::npos;
            value.push_back(control == std::string_view::npos ? line[at] : "\n\r\t"[control]);
        }
        ++at;
    }
    const size_t stop = std::min(line.find_first_of(stops, at), line.size());
    if (at == 0)
        value = line.substr(0, stop);
    line.remove_prefix(std::min(stop + 1, line.size()));
    return value;
}

Attribute readAttribute(std::string_view line)
{
    Attribute attribute{.name = takeValue(line, " \t"), .zero = "0"};
    line = trimmed(line);
    if (takeKeyword(line, "{"))
        attribute.zero = takeValue(line, ",}");
    else
        attribute.isNumeric =
            takeKeyword(line, "numeric") || takeKeyword(line, "real") || takeKeyword(line, "integer");
    return attribute;
}

/// An instance may end in its weight, as ", {5}". Weights are not used.
std::string_view withoutWeight(std::string_view line)
{
    const size_t brace = line.rfind('{');
    if (!line.ends_with('}') || brace == 0 || brace == std::string_view::npos)
        return line;
    const std::string_view values = trimmed(line.substr(0, brace));
    return values.ends_with(',') ? trimmed(values.substr(0, values.size() - 1)) : line;
}

/// Empty where an index is out of range.
std::vector<std::string> readValues(std::string_view line, const std::vector<Attribute>& attributes)
{
    std::vector<std::string> values;
    if (!takeKeyword(line, "{")) {
        while (!line.empty())
            values.push_back(takeValue(line, ",\t"));
        return values;
    }
    for (const Attribute& attribute : attributes)
        values.push_back(attribute.zero);
    while (!line.empty() && line != "}") {
        const std::string digits = takeValue(line, " \t");
        size_t index = values.size();
        std::from_chars(digits.data(), digits.data() + digits.size(), index);
        if (index >= values.size())
            return {};
        values[index] = takeValue(line, ",}");
    }
    return values;
}

std::string_view contentOf(const RecordReader& lines)
{
    const std::string_view line = trimmed(lines.fields().front());
    return line.starts_with('%') ? std::string_view() : line;
}

} // namespace

bool isArff(std::string_view text)
{
    for (RecordReader lines(text, '\0', 0); lines.next();) {
        if (std::string_view line = contentOf(lines); !line.empty())
            return takeKeyword(line, "@relation");
    }
    return false;
}

Result<Grid> readArff(std::string_view text, Progress progress)
{
    Grid grid;
    std::vector<Attribute> attributes;
    RecordReader lines(text, '\0', 0);
    for (int row = 0; lines.next(); ++row) {
        TRY(progress.check());
        std::string_view line = contentOf(lines);
        if (grid.rowCount() == 0 && takeKeyword(line, "@attribute")) {
            attributes.push_back(readAttribute(line));
        } else if (grid.rowCount() == 0 && takeKeyword(line, "@data")) {
            for (int column = 0; const Attribute& attribute : attributes)
                TRY(grid.set(row, column++, {attribute.name}));
        } else if (grid.rowCount() > 0 && !line.empty()) {
            const std::vector<std::string> values = readValues(withoutWeight(line), attributes);
            if (values.size() != attributes.size())
                return Error{tr("line %1").arg(row + 1),
                             tr("The values do not fit the %1 attributes declared.").arg(attributes.size()),
                             tr("Give each attribute a value, or ? where it is unknown.")};
            for (size_t column = 0; column < values.size(); ++column)
                TRY(grid.set(row, int(column), {values[column], attributes[column].isNumeric}));
        }
    }
    if (grid.rowCount() == 0)
        return Error{{},
                     tr("The ARFF file has no attributes or no @data line."),
                     tr("Check that it was saved in full.")};
    return grid;
}

} // namespace tickmark::importing
