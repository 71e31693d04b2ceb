//! `presetc man`

use anyhow::Result;
use clap::CommandFactory;
use clap_mangen::Man;

use super::{Cli, Status, terminal};

/// Print the man page
#[derive(clap::Args)]
#[command(after_help = "Example:\n  presetc man > presetc.1 && man ./presetc.1")]
pub struct Args {}

impl Args {
    /// One page holds every command, since clap's own list of them points to pages of their own.
    pub fn run(self) -> Result<Status> {
        let mut cli = Cli::command().disable_help_subcommand(true);
        cli.build();
        let mut page = Vec::new();
        let top = Man::new(cli.clone());
        top.render_title(&mut page)?;
        top.render_name_section(&mut page)?;
        top.render_synopsis_section(&mut page)?;
        let mut page = String::from_utf8(page)?;
        page += &examples(&cli, ".SH OVERVIEW");
        for command in cli.get_subcommands() {
            let man = Man::new(command.clone());
            let mut body = Vec::new();
            man.render_description_section(&mut body)?;
            man.render_synopsis_section(&mut body)?;
            man.render_options_section(&mut body)?;
            page += &format!(".SH \"PRESETC {}\"\n", command.get_name().to_uppercase());
            page += &String::from_utf8(body)?.replace(".SH ", ".SS ");
            page += &examples(command, ".PP");
        }
        terminal::print(page)?;
        Ok(Status::Fine)
    }
}

/// The text below a command's `--help`, with its lines kept as they are.
fn examples(command: &clap::Command, heading: &str) -> String {
    let text = command.get_after_help().map(ToString::to_string).unwrap_or_default();
    format!("{heading}\n.nf\n{}\n.fi\n", text.replace('-', "\\-"))
}
