#include "core/indicators/Parser.h"

#include "core/indicators/Functions.h"
#include "core/support/Text.h"

#include <QRegularExpression>

#include <algorithm>
#include <cmath>
#include <numeric>

namespace tickmark {
namespace {

constexpr int nestingLimit = 40;
constexpr int heightLimit = 200;
constexpr int sizeLimit = 5000;

enum class TokenKind { End, Number, Name, Heading, Symbol };

struct Token
{
    TokenKind kind = TokenKind::End;
    QString text;
    TextSpan span;
};

enum Precedence { Either = 1, Both, Denial, Comparison, Sum, Product, Sign, Exponent };

struct Operator
{
    const char16_t* symbol;
    Op op;
    int precedence;
};

constexpr Operator operators[] = {
    {u"or", Op::Or, Either},
    {u"and", Op::And, Both},
    {u"<", Op::Less, Comparison},
    {u"<=", Op::LessOrEqual, Comparison},
    {u">", Op::Greater, Comparison},
    {u">=", Op::GreaterOrEqual, Comparison},
    {u"=", Op::Equal, Comparison},
    {u"<>", Op::Unequal, Comparison},
    {u"+", Op::Add, Sum},
    {u"-", Op::Subtract, Sum},
    {u"−", Op::Subtract, Sum},
    {u"*", Op::Multiply, Product},
    {u"×", Op::Multiply, Product},
    {u"/", Op::Divide, Product},
    {u"÷", Op::Divide, Product},
    {u"^", Op::Power, Exponent},
};

std::vector<Token> tokenize(const QString& text)
{
    // The groups are numbered as TokenKind is.
    static const QRegularExpression pattern(
        R"(((?:[0-9]+\.?[0-9]*|\.[0-9]+)(?:[eE][-+]?[0-9]+)?%?)|([A-Za-z_][A-Za-z_0-9]*)|(\[[^\]]+\])|(<=|>=|<>|\S))",
        QRegularExpression::UseUnicodePropertiesOption);
    std::vector<Token> tokens;
    for (const QRegularExpressionMatch& match : pattern.globalMatch(text)) {
        const auto kind = TokenKind(match.lastCapturedIndex());
        tokens.push_back({kind,
                          kind == TokenKind::Name ? match.captured().toLower() : match.captured(),
                          {int(match.capturedStart()), int(match.capturedLength())}});
    }
    tokens.push_back({.span = {int(text.size()), 0}});
    return tokens;
}

class Parser
{
public:
    Parser(const QString& text, FormulaGraph& graph, const NameResolver& resolve)
        : m_tokens(tokenize(text)), m_graph(graph), m_resolve(resolve)
    {
    }

    Result<NodeId> formula()
    {
        TRY_ASSIGN(const NodeId result, expression(Either, 0));
        if (next().text == ")")
            return fail(next(), tr("This bracket closes nothing."), tr("Remove it, or add its partner."));
        if (next().kind != TokenKind::End)
            return fail(next(), tr("\"%1\" cannot follow a value.").arg(next().text),
                        tr("Put an operator such as + or / before it. Write numbers as 1234.5."));
        return result;
    }

    [[nodiscard]] TextSpan fault() const { return m_fault; }

private:
    [[nodiscard]] const Token& next() const { return m_tokens[m_position]; }

    bool accept(const QString& text)
    {
        const bool matches = next().text == text;
        m_position += matches;
        return matches;
    }

    Error fail(const Token& token, const QString& problem, const QString& remedy)
    {
        m_fault = token.span;
        return {tr("character %1").arg(token.span.start + 1), problem, remedy};
    }

    /// Blames `token` for a failure, or for a result too large to walk.
    Result<NodeId> checked(const Token& token, const Result<NodeId>& result)
    {
        if (!result)
            return fail(token, result.error().problem, result.error().remedy);
        if (m_graph[*result].size > sizeLimit || m_graph[*result].height > heightLimit)
            return fail(token,
                        tr("Written out, the formula has more than %1 steps, or more than %2 in one chain.")
                            .arg(sizeLimit)
                            .arg(heightLimit),
                        tr("Simplify it."));
        return result;
    }

    Result<NodeId> expression(int lowest, int depth)
    {
        if (depth > nestingLimit)
            return fail(next(), tr("The formula is nested more than %1 deep.").arg(nestingLimit),
                        tr("Save a part of it as a formula of its own."));
        TRY_ASSIGN(NodeId left, operand(depth));
        for (bool hasCompared = false;;) {
            const Token& token = next();
            const auto found = std::ranges::find_if(
                operators, [&](const Operator& each) { return token.text == QStringView(each.symbol); });
            if (found == std::end(operators) || found->precedence < lowest)
                return left;
            if (std::exchange(hasCompared, found->precedence == Comparison) && hasCompared)
                return fail(token, tr("Comparisons cannot be chained."), tr("Join two with \"and\"."));
            ++m_position;
            TRY_ASSIGN(const NodeId right,
                       expression(found->precedence + (found->op == Op::Power ? 0 : 1), depth + 1));
            TRY_ASSIGN(left, checked(token, combine(found->op, left, right)));
        }
    }

    NodeId combine(Op op, NodeId left, NodeId right)
    {
        // A negative figure below the line is a gap, but a negative constant there is meant.
        if (op == Op::Divide && m_graph[right].op == Op::Number && m_graph[right].number < 0)
            return negated(m_graph.add(op, {left, negated(right)}));
        return m_graph.add(op, {left, right});
    }

    NodeId negated(NodeId id)
    {
        return m_graph[id].op == Op::Number ? m_graph.constant(0 - m_graph[id].number)
                                            : m_graph.add(Op::Negate, {id});
    }

    Result<NodeId> operand(int depth)
    {
        const Token& token = next();
        if (accept("-") || accept("−")) {
            TRY_ASSIGN(const NodeId value, expression(Sign, depth + 1));
            return checked(token, negated(value));
        }
        if (accept("not")) {
            TRY_ASSIGN(const NodeId value, expression(Denial, depth + 1));
            return checked(token, m_graph.add(Op::Not, {value}));
        }
        if (accept("(")) {
            TRY_ASSIGN(const NodeId value, expression(Either, depth + 1));
            TRY(close(token));
            return value;
        }
        if (token.kind == TokenKind::End || token.kind == TokenKind::Symbol)
            return fail(token,
                        token.kind == TokenKind::End ? tr("The formula ends where a value should stand.")
                                                     : tr("\"%1\" is not a value.").arg(token.text),
                        tr("Put a number, a line item, an indicator or a function here."));
        ++m_position;
        if (token.kind == TokenKind::Number)
            return number(token);
        if (token.kind == TokenKind::Heading)
            return m_graph.add({.op = Op::ReadyMade, .name = token.text.mid(1).chopped(1)});
        return next().text == "(" ? call(token, depth) : checked(token, m_resolve(token.text));
    }

    Result<void> close(const Token& opening)
    {
        if (accept(")"))
            return {};
        if (next().kind == TokenKind::End)
            return fail(opening, tr("This bracket is never closed."), tr("Add \")\"."));
        return fail(next(), tr("\"%1\" cannot follow a value.").arg(next().text),
                    tr("Put an operator or \")\" before it."));
    }

    Result<NodeId> number(const Token& token)
    {
        const bool isPercent = token.text.endsWith('%');
        bool isValid = false;
        const double value = token.text.chopped(isPercent).toDouble(&isValid);
        if (!isValid || !std::isfinite(value))
            return fail(token, tr("This number is out of range."), tr("Use an ordinary one."));
        return m_graph.constant(isPercent ? value / 100 : value);
    }

    Result<NodeId> call(const Token& name, int depth)
    {
        const auto function = std::ranges::find(functions(), name.text, &Function::name);
        if (function == functions().end()) {
            QStringList names;
            for (const Function& each : functions())
                names << each.name;
            return fail(name, tr("There is no function \"%1\".").arg(name.text),
                        suggestName(name.text, names, tr("To multiply, write * before the bracket.")));
        }
        const Token& opening = m_tokens[m_position++];
        std::vector<NodeId> arguments;
        for (bool hasMore = next().text != ")"; hasMore; hasMore = accept(",")) {
            TRY_ASSIGN(arguments.emplace_back(), expression(Either, depth + 1));
        }
        TRY(close(opening));
        if (std::ssize(arguments) < function->fewest || std::ssize(arguments) > function->most)
            return fail(name, tr("%1 cannot take %2 values.").arg(name.text).arg(arguments.size()),
                        tr("Write %1.").arg(function->signature()));
        return checked(name, function->compile ? function->compile(m_graph, arguments)
                                               : m_graph.add(function->op, arguments));
    }

    const std::vector<Token> m_tokens;
    FormulaGraph& m_graph;
    const NameResolver& m_resolve;
    int m_position = 0;
    TextSpan m_fault;
};

int editDistance(const QString& from, const QString& to)
{
    std::vector<int> costs(to.size() + 1);
    std::iota(costs.begin(), costs.end(), 0);
    for (const QChar letter : from) {
        int diagonal = costs[0]++;
        for (int at = 0; at < to.size(); ++at) {
            const int cost = std::min({costs[at] + 1, costs[at + 1] + 1, diagonal + (letter != to[at])});
            diagonal = std::exchange(costs[at + 1], cost);
        }
    }
    return costs.back();
}

} // namespace

Result<NodeId> parseFormula(const QString& text, FormulaGraph& graph, const NameResolver& resolve,
                            TextSpan* fault)
{
    if (text.size() > formulaLengthLimit || !text.isValidUtf16()) {
        if (fault)
            *fault = {0, int(text.size())};
        return Error{.problem =
                         tr("A formula is plain text of at most %1 characters.").arg(formulaLengthLimit),
                     .remedy = tr("Save a part of it as a formula of its own.")};
    }
    Parser parser(text, graph, resolve);
    Result<NodeId> result = parser.formula();
    if (fault)
        *fault = parser.fault();
    return result;
}

QString suggestName(const QString& name, const QStringList& names, const QString& otherwise)
{
    QString nearest;
    int least = int(std::min<qsizetype>(4, name.size() / 3 + 2));
    for (const QString& candidate : names) {
        if (std::abs(candidate.size() - name.size()) >= least)
            continue;
        if (const int distance = editDistance(name, candidate); distance < least) {
            least = distance;
            nearest = candidate;
        }
    }
    return nearest.isEmpty() ? otherwise : tr("Did you mean %1?").arg(nearest);
}

} // namespace tickmark
