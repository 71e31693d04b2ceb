//! The routines through which house rules and the preset call each other.

/// What a value names.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Sort {
    Square,
    Label,
    /// The results of `file` and `rank`, which count from 0.
    File,
    Rank,
    /// The results of `filename` and `rankname`.
    FileName,
    RankName,
}

impl Sort {
    pub fn noun(self) -> &'static str {
        match self {
            Sort::Square => "a square",
            Sort::Label => "a label",
            Sort::File => "the number of a file",
            Sort::Rank => "the number of a rank",
            Sort::FileName => "the name of a file",
            Sort::RankName => "the name of a rank",
        }
    }

    /// That of a parameter of a hook or a service.
    pub fn of_parameter(name: &str) -> Option<Sort> {
        match name {
            "from" | "to" | "square" => Some(Sort::Square),
            "piece" | "victim" | "label" => Some(Sort::Label),
            _ => None,
        }
    }
}

/// What the user may define.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Hook {
    Forbids,
    Effects,
    AfterMove,
}

impl Hook {
    pub const ALL: [Hook; 3] = [Hook::Forbids, Hook::Effects, Hook::AfterMove];

    pub fn name(self) -> &'static str {
        match self {
            Hook::Forbids => "HouseForbids",
            Hook::Effects => "HouseEffects",
            Hook::AfterMove => "HouseAfterMove",
        }
    }

    pub fn named(name: &str) -> Option<Hook> {
        Hook::ALL.into_iter().find(|hook| hook.name() == name)
    }

    pub fn parameters(self) -> &'static [&'static str] {
        match self {
            Hook::Forbids | Hook::Effects => &["from", "to", "piece"],
            Hook::AfterMove => &["from", "to", "piece", "victim"],
        }
    }

    /// Whether it runs for moves that are only tried, and so may forbid them.
    pub fn judges(self) -> bool {
        self != Hook::AfterMove
    }

    pub fn header(self) -> String {
        format!("`sub {} {}:`", self.name(), self.parameters().join(" "))
    }
}

/// What the user may call.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Service {
    pub name: &'static str,
    pub parameters: &'static [&'static str],
    pub job: Job,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Job {
    Changes,
    Answers,
    Ends,
}

const fn service(name: &'static str, parameters: &'static [&'static str], job: Job) -> Service {
    Service { name, parameters, job }
}

pub const PLACE: Service = service("HousePlace", &["label", "square"], Job::Changes);
pub const TAKE: Service = service("HouseTake", &["square"], Job::Changes);
pub const AT: Service = service("HouseAt", &["square"], Job::Answers);
pub const ATTACKED: Service = service("HouseAttacked", &["square", "label"], Job::Answers);
pub const TAKEN: Service = service("HouseTaken", &[], Job::Answers);

impl Service {
    pub const ALL: [Service; 9] = [
        PLACE,
        service("HouseClear", &["square"], Job::Changes),
        TAKE,
        AT,
        ATTACKED,
        TAKEN,
        service("HouseWin", &["message"], Job::Ends),
        service("HouseLose", &["message"], Job::Ends),
        service("HouseDraw", &["message"], Job::Ends),
    ];

    /// A call of it, as a message shows it.
    pub fn call(self) -> String {
        let start = if self.job == Job::Answers { "set answer sub" } else { "gosub" };
        let arguments: String =
            self.parameters.iter().map(|parameter| format!(" #{parameter}")).collect();
        format!("`{start} {}{arguments};`", self.name)
    }
}
