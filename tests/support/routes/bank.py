from tests.support.routes.route import INSTRUCTORS, NOBODY, TEACHER, action, fetch, page


# fmt: off
def routes(s):
    own, draft, text = s.own, s.draft, {"source": s.draft.source + "\n"}
    typed = {"part": "product", "typed": "1/2"}
    return [
        page("authoring:bank", INSTRUCTORS),
        page("authoring:drafts", INSTRUCTORS),
        page("authoring:reference", INSTRUCTORS, query={"q": "gini"}),
        page("authoring:topics", INSTRUCTORS, post={"title": "Thermodynamics"}),
        page("authoring:rename-topic", TEACHER, s.topic.slug, post={"title": "Totals"}),
        action("authoring:remove-topic", TEACHER, s.unused_topic.slug),
        page("authoring:template", TEACHER, own),
        fetch("authoring:template", INSTRUCTORS, s.shared),
        page("authoring:version", TEACHER, own, 2),
        action("authoring:preview", TEACHER, own.current, post={"seed": 2}, stores=False),
        fetch("authoring:reading", INSTRUCTORS, s.shared.current, 1, query=typed),
        fetch("authoring:reading", TEACHER, own.current, 1, query=typed | {"part": "total"}),
        action("authoring:copy", TEACHER, own),
        action("authoring:copy", INSTRUCTORS, s.shared),
        action("authoring:revise", TEACHER, s.shared),
        action("authoring:revise", NOBODY, s.built_in),
        action("authoring:audience", TEACHER, s.shared, post={"quiz_only": "on"}),
        action("authoring:retire", TEACHER, s.shared),
        action("authoring:restore", TEACHER, own, 1),
        page("authoring:new", INSTRUCTORS, post={"kind": "number"}),
        page("authoring:edit", TEACHER, draft),
        action("authoring:save", TEACHER, draft, post={"revision": 0, **text}),
        action("authoring:set-aside", INSTRUCTORS, post=text),
        action("authoring:draft-preview", TEACHER, draft, post={"seed": 2, **text}, stores=False),
        fetch("authoring:draft-reading", TEACHER, draft, 1, query=typed),
        fetch("picture", TEACHER, s.picture.name),
        action("authoring:add-picture", TEACHER, draft, stores=False),
        action("authoring:form", INSTRUCTORS, post={"redraw": "", "source": "id: a"}, stores=False),
        action("authoring:one-of-many", TEACHER, draft, post={"do": "publish", "revision": 0}),
        action("authoring:check", TEACHER, draft, post=text, stores=False),
        action("authoring:publish", TEACHER, draft, post={"revision": 0}),
        action("authoring:discard", TEACHER, draft),
        fetch("authoring:download", TEACHER, s.own, 1),
        fetch("authoring:download-zip", INSTRUCTORS),
        page("authoring:upload", INSTRUCTORS),
        action("authoring:upload-files", INSTRUCTORS, stores=False),
    ]
# fmt: on
